/** True where the page's links would open on this computer alone. */
export const IS_LOCAL = ["", "localhost", "127.0.0.1"].includes(location.hostname);
