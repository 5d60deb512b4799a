/**
 * Storage format 1. A chunk is a gzipped JSON array of tokens that spell out objects, one after another. Each distinct
 * value is spelt once, and numbered from 0 when its last token is read; a token of 0 or more repeats that value.
 * Stored snapshots outlive releases, so a change here needs a new format number.
 */
export const STORAGE_FORMAT = 1;

/** Followed by the number. A string or a boolean stands for itself. */
export const NUMBER = -1;
/** Followed by the length and the elements. */
export const ARRAY = -2;
/** Followed by the array of its keys, and a value for each. */
export const OBJECT = -3;

export type Token = string | number | boolean;
