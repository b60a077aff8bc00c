import { SocketTransport } from "./socket.js";
import { openTable } from "./table.js";

// Another link to this server differs only in its fragment, so the browser would not load it.
window.addEventListener("hashchange", () => location.reload());
openTable(document.body, new SocketTransport(location.hash.slice(1)));
