// scripts/web generates cachestorm.js. This is the part of it that the page uses.
export default function instantiate(from: { module_or_path: WebAssembly.Module }): Promise<unknown>;
