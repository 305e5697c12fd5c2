// All of dist/ that a player downloads.

import { DOWNLOAD_BUDGET, downloadSizes } from "../scripts/lib/site.mjs";

export default async function measure({ chromium }) {
  await chromium();
  const sizes = downloadSizes();
  const total = sizes.reduce((sum, { size }) => sum + size, 0);
  const detail = sizes.map(({ name, size }) => `${name} ${(size / 1000).toFixed(1)}`).join(", ");
  return [{ what: "The download, in kB of brotli", value: total / 1000, atMost: DOWNLOAD_BUDGET / 1000, detail }];
}
