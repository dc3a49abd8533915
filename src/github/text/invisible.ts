/** Joiners and variation selectors shape emoji and several scripts, so a single one after a visible character stays. */
const SHAPING = /^(?:\u200c|\u200d|\ufe0e|\ufe0f|\ufe0f\u200d)$/;
const INVISIBLE_RUN = /(?:\p{Default_Ignorable_Code_Point}|(?![\t\n\r])\p{Cc})+/gu;

/** Drops what takes no room on a screen: controls, zero-width and direction marks, and tag characters. */
export const dropInvisible = (text: string): string =>
  text.replace(INVISIBLE_RUN, (run, at: number) => (SHAPING.test(run) && text.charCodeAt(at - 1) > 0x7f ? run : ''));

/** Tag characters and the supplementary variation selectors can spell out whole sentences unseen, even in code. */
export const dropHiddenAlphabets = (text: string): string => text.replace(/[\u{e0000}-\u{e0fff}]/gu, '');
