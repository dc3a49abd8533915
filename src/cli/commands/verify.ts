export async function verifyCommand(_options: object): Promise<number> {
  throw new Error('Not built yet.');
}
