import { detectProject } from '../../src/ecosystems/detect.ts';

/** A tree in memory. A value that is not text is saved as JSON. */
export const treeOf = (files) => ({
  paths: Object.keys(files),
  read: async (path) => (typeof files[path] === 'object' ? JSON.stringify(files[path]) : files[path]),
});

export const projectOf = (files = {}, settings = {}) => detectProject(treeOf(files), { env: {}, ...settings });

export const targets = (...paths) => paths.map((path) => ({ path, text: '' }));
