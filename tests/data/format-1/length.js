export default { solve: (input) => String(input.length) };
