import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

const root = import.meta.dirname;

/** Writes a `.gz` beside each script and style sheet, so that the server never compresses. */
function precompress(): Plugin {
  return {
    name: "precompress",
    writeBundle({ dir = "" }, bundle) {
      for (const name of Object.keys(bundle).filter((name) => /\.(js|css|svg)$/.test(name))) {
        const path = join(dir, name);
        writeFileSync(`${path}.gz`, gzipSync(readFileSync(path), { level: 9 }));
      }
    },
  };
}

export default defineConfig({
  // The server inserts a <base>, so the platform works under any path.
  base: "./",
  plugins: [precompress()],
  build: {
    outDir: "../libs/give_runtime/static",
    emptyOutDir: true,
    // The content security policy allows nothing inline.
    assetsInlineLimit: 0,
    // three.js is one large chunk, which is loaded only for the treasure hunt.
    chunkSizeWarningLimit: 900,
    rollupOptions: {
      // Every HTML file in this folder is a page.
      input: readdirSync(root)
        .filter((name) => name.endsWith(".html"))
        .map((name) => join(root, name)),
    },
  },
});
