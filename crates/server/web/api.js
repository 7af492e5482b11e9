// Talks to the server.

/** The `cause` of an error after which nobody knows whether the request has arrived. */
export const LOST = "lost";

/**
 * The server's refusal, with its code as the `cause`.
 * @param {{ code: string, message: string }} reply
 */
export function refusal({ code, message }) {
  const words = code === "busy" ? `The server is busy, so try again in a moment (${message}).` : message;
  return new Error(words, { cause: code });
}

/**
 * Posts JSON, or gets it if there is no body. A refusal is thrown.
 * @template Answer
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal] Ends the work on the server too.
 * @returns {Promise<Answer>}
 */
export async function call(path, body, signal) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const unreachable = () => {
    signal?.throwIfAborted();
    throw new Error("The server cannot be reached.", { cause: LOST });
  };
  const response = await fetch(path, { signal, ...(body === undefined ? {} : post) }).catch(unreachable);
  // A proxy answers with a page of its own when the server is down.
  const answer = await response.json().catch(unreachable);
  if (!response.ok) throw refusal(answer);
  return answer;
}
