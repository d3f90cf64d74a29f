export const QUEUE_PASSWORD_VARIABLE = "SEEDBED_QUEUE_PASSWORD";

/**
 * The variables for a process that we start. The queue's password is left out: a solver might log it.
 * So is PYTHONUNBUFFERED, which would hide a missing flush.
 */
export function childEnvironment(): NodeJS.ProcessEnv {
  const {
    [QUEUE_PASSWORD_VARIABLE]: _password,
    PYTHONUNBUFFERED: _unbuffered,
    ...rest
  } = process.env;
  return rest;
}
