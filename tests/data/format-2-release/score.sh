read word < "$2"
[ "$word" != garbage ] || { echo "cannot read the answer" >&2; exit 1; }
echo "Score = $word"
