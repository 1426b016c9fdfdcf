// One request to the server. Views use query, in session.js, which adds the token.

/** An error to show to the user. Its code is the API's, or UNREACHABLE; details are the API's extensions. */
export class ApiError extends Error {
  constructor(code, message, details = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

export const authorization = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/** The error that a response's body stands for, if any. A null body is one that never came. */
export function errorIn(body) {
  if (!body) return new ApiError('UNREACHABLE', 'The server did not answer. Check that `healthlex serve` is still running.');
  const [error] = body.errors ?? [];
  return error && new ApiError(error.extensions?.code, error.message, error.extensions);
}

/** Whether a request that failed so may have been applied all the same, and may succeed later. */
export const isOutage = (error) => error.code === 'UNREACHABLE' || error.code === 'UNAVAILABLE';

/** The milliseconds between tries during an outage. */
export const retryAfter = 2000;

/** Returns the response's data. Once the signal has fired it only throws, so a stale answer is never used. */
export async function request(token, query, variables, signal) {
  const body = await fetch('graphql', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...authorization(token) },
    body: JSON.stringify({ query, variables }),
    signal,
  }).then((answer) => answer.json()).catch(() => null);
  signal?.throwIfAborted();
  const error = errorIn(body);
  if (error) throw error;
  return body.data;
}
