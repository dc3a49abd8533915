import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { parse } from 'yaml';

/** The path of each property and each allowed value. An event's fields go under its type. */
function namesInSchema(schema, path) {
  const type = schema.properties?.type?.const;
  const here = type ? `${path}[${type}]` : path;
  return [
    ...(schema.enum ?? []).map((value) => `${here} = ${value}`),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => [
      `${here}.${key}`,
      ...namesInSchema(inner, `${here}.${key}`),
    ]),
    ...[schema.items, schema.additionalProperties, schema.anyOf, schema.oneOf, schema.allOf]
      .flat()
      .flatMap((inner) => (inner ? namesInSchema(inner, here) : [])),
  ];
}

async function commandLineNames(dist) {
  const help = async (...args) => (await execa(process.execPath, [join(dist, 'cli.js'), ...args, '--help'])).stdout;
  const names = [];
  for (const command of (await help()).match(/(?<=^ {2})(?!help)[a-z][\w-]*/gm)) {
    const flags = (await help(command)).match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm);
    names.push(...flags.map((flag) => `cli ${command} ${flag}`));
  }
  return names;
}

/** Every name that a program, a workflow or a settings file can depend on, as one version has them. */
export async function publicNames({ root, dist, openApi, commands, variables }) {
  const read = (file) => parse(readFileSync(join(root, file), 'utf8'));
  const keys = (kind, object) => Object.keys(object).map((name) => `${kind} ${name}`);
  const [library, client] = await Promise.all(['index.js', 'client.js'].map((file) => import(join(dist, file))));
  const routes = Object.entries(openApi.paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { parameters, responses }]) => {
      const route = `route ${method.toUpperCase()} ${path}`;
      return [...parameters.map(({ name }) => `${route} takes ${name}`), ...keys(`${route} answers`, responses)];
    }),
  );
  const names = [
    ...keys('export', library),
    ...keys('client export', client),
    ...keys('client method', client.createClient({ url: 'http://127.0.0.1', token: '' })),
    ...(await commandLineNames(dist)),
    ...keys('input', read('action.yml').inputs),
    ...keys('output', read('action.yml').outputs),
    ...namesInSchema(read('agent.schema.json'), 'settings'),
    ...routes,
    ...Object.entries(openApi.components.schemas).flatMap(([name, schema]) => namesInSchema(schema, name)),
    ...commands.map((name) => `comment /agent ${name}`),
    ...variables.map((name) => `variable ${name}`),
  ];
  return [...new Set(names)].sort();
}
