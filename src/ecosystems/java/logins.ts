import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { STAND_IN } from '../../sandbox/logins.ts';
import { basicLogin, type Login, type LoginSources } from '../logins.ts';

const childrenOf = ({ children }: XmlElement) => children.filter((child) => child instanceof XmlElement);
const descendantsOf = (element: XmlElement): XmlElement[] => [element, ...childrenOf(element).flatMap(descendantsOf)];
const fieldOf = (element: XmlElement, name: string) =>
  childrenOf(element)
    .find((child) => child.name === name)
    ?.text.trim();

function elementsIn(text: string): XmlElement[] {
  try {
    const { root } = parseXml(text);
    return root ? descendantsOf(root) : [];
  } catch {
    return [];
  }
}

/** Maven gives a server's login to each repository or mirror with the same id. Only it can read an encrypted one. */
export async function findLogins(sources: LoginSources): Promise<Login[]> {
  const elements = (await sources.texts(/(^|\/)(settings|pom)\.xml$/)).flatMap(elementsIn);
  const repositories = elements.filter(({ name }) => /^(mirror|repository|pluginRepository)$/.test(name));
  return elements.flatMap((server) => {
    const [id, user = '', password] = ['id', 'username', 'password'].map((name) => fieldOf(server, name));
    if (server.name !== 'server' || !password || /\{.*\}/.test(password)) return [];
    const urls = repositories.flatMap((each) => (fieldOf(each, 'id') === id ? (fieldOf(each, 'url') ?? []) : []));
    const escaped = password.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    const written = [password, escaped, escaped.replaceAll('>', '&gt;')];
    return {
      ...basicLogin(urls, user, password),
      standIns: Object.fromEntries(written.map((form) => [form, STAND_IN])),
    };
  });
}
