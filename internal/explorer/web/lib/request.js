// One GraphQL request. Views use query, in session.js, which adds the token.

/** An error to show to the user. Its code is the API's, or UNREACHABLE. */
export class ApiError extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** Returns the response's data. Once the signal has fired it only throws, so a stale answer is never used. */
export async function request(token, query, variables, signal) {
  const response = await fetch('graphql', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ query, variables }),
    signal,
  }).then((answer) => answer.json()).catch(() => null);
  signal?.throwIfAborted();
  if (!response) throw new ApiError('UNREACHABLE', 'The server did not answer. Check that `healthlex serve` is still running.');
  const [error] = response.errors ?? [];
  if (error) throw new ApiError(error.extensions?.code, error.message);
  return response.data;
}
