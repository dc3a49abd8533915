export { settingsSchema } from './contract/settings.ts';
