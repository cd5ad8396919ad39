// Talking to the server. A refusal becomes an Error with the server's own sentence, its `status`,
// and the `question` if it asks one. An Error without a status means that no answer came.

const GATEWAY_STATUSES = [502, 503, 504];

async function call(path, options, read = (response) => response.json()) {
  let [response, text] = [];
  try {
    response = await fetch(`api/${path}`, options);
    if (response.ok) return await read(response);
    if (!GATEWAY_STATUSES.includes(response.status)) text = await response.text();
  } catch {
    // Whether it broke off before the answer or within it, the outcome is unknown.
  }
  if (text === undefined) throw new Error("The server does not answer. Every confirmed decision is in the file.");
  const body = response.headers.get("Content-Type") === "application/json" ? JSON.parse(text) : {};
  const cause = (body.cause ?? text).trim() || `the server answered with status ${response.status}`;
  const error = new Error(cause.charAt(0).toUpperCase() + cause.slice(1));
  throw Object.assign(error, { status: response.status, question: body.kind && body });
}

export const get = (path, query = {}) => call(`${path}?${new URLSearchParams(query)}`);

export const getFile = (path) => call(path, {}, (response) => response.blob());

export const post = (path, body, signal) =>
  call(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });
