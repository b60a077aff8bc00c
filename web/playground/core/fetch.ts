// The site's own large files.

import { XzReadableStream } from "xz-decompress";

export async function fetched(address: string): Promise<Response> {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok)
    throw new Error("A part of the playground could not be fetched. Reload it, and try again.");
  return response;
}

/** The WebAssembly. It is stored as xz, which is a quarter smaller than gzip, whatever the server does. */
export async function fetchCore(): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> {
  const { body } = await fetched(CORE_ADDRESS);
  return new XzReadableStream(body ?? new Blob().stream()) as ReadableStream<Uint8Array<ArrayBuffer>>;
}
