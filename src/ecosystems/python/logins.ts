import { z } from 'zod';
import { asVariable, basicLogin, type Login, type LoginSources } from '../logins.ts';
import { inToml, textField } from '../manifests.ts';

const indexesSchema = z.array(z.object({ name: textField, url: textField })).catch([]);

/** uv and Poetry name an index in the project, and take its login from variables with that name in theirs. */
export async function findLogins(sources: LoginSources): Promise<Login[]> {
  const { env } = sources;
  const texts = await sources.texts(/(^|\/)(pyproject|uv)\.toml$/);
  const indexesAt = (path: string) => texts.flatMap((text) => indexesSchema.parse(inToml(path)(text)));
  const inVariables = [...`${env.UV_INDEX} ${env.UV_DEFAULT_INDEX}`.matchAll(/([\w.-]+)=(https?:\S+)/g)];
  const tools = {
    UV_INDEX: [
      ...inVariables.map(([, name, url]) => ({ name, url })),
      ...indexesAt('tool.uv.index'),
      ...indexesAt('index'),
    ],
    POETRY_HTTP_BASIC: indexesAt('tool.poetry.source'),
  };
  return Object.entries(tools).flatMap(([prefix, indexes]) =>
    indexes.flatMap(({ name = '', url }) => {
      const [user = '', password] = ['USERNAME', 'PASSWORD'].map(
        (part) => env[`${prefix}_${asVariable(name)}_${part}`],
      );
      return url && password ? basicLogin([url], user, password) : [];
    }),
  );
}
