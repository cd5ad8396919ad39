// Talking to the server. A refusal becomes an Error with the server's own sentence.

async function call(address, options) {
  let response;
  try {
    response = await fetch(address, options);
  } catch {
    throw new Error("The server does not answer. Every confirmed decision is in the file.");
  }
  if (!response.ok) {
    const cause = (await response.text()).trim();
    const error = new Error(cause.charAt(0).toUpperCase() + cause.slice(1));
    throw Object.assign(error, { status: response.status });
  }
  return response.json();
}

export const get = (path, query = {}) => call(`api/${path}?${new URLSearchParams(query)}`);

export const post = (path, body) =>
  call(`api/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
