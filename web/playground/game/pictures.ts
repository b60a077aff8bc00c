/** The table's pictures, each at an address of its own. */
export class Pictures {
  #addresses = new Map<string, string>();

  at(key: string): string | undefined {
    return this.#addresses.get(key);
  }

  /** Takes a deck's SVGs, if they are new. The old ones stay until `redraw` has put the new in their place. */
  replace(svgs: Record<string, string>, redraw: () => void): void {
    const entries = Object.entries(svgs);
    const isNew = entries.some(([key]) => !this.#addresses.has(key));
    const outdated = isNew ? [...this.#addresses.values()] : [];
    const address = (svg: string) => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    if (isNew) this.#addresses = new Map(entries.map(([key, svg]) => [key, address(svg)]));
    redraw();
    outdated.forEach(URL.revokeObjectURL);
  }
}
