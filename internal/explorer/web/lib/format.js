// Numbers, dates and the API's enums, in words.

export const number = new Intl.NumberFormat('en').format;

export const count = (n, noun, plural = `${noun}s`) => `${number(n)}\u00a0${n === 1 ? noun : plural}`;

export const decimal = (value) => value.toFixed(2);

const days = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

export const day = (timestamp) => timestamp && days.format(new Date(timestamp));

const moments = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

/** A day and its time, by the reader's clock. */
export const moment = (timestamp) => moments.format(new Date(timestamp));

/** PEER_EXPERT becomes "peer expert". */
export const words = (name) => name.toLowerCase().replaceAll('_', ' ');

export const registerNames = { CONSUMER: 'Lay', PROFESSIONAL: 'Professional', UNKNOWN: 'Unmarked' };

export const scopeNames = { EXACT: 'means the same', BROAD: 'means more', NARROW: 'means less', RELATED: 'is only related' };

/** The source to which the curators' facts are credited. */
export const curatorSource = 'curators';

export const sameText = (a, b) => a?.toLowerCase() === b?.toLowerCase();

export const shortened = (text, length) => (text.length > length ? `${text.slice(0, length - 1).trimEnd()}…`.toWellFormed() : text);
