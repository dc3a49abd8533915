export { default as en } from './en.cjs';
