import { defineHook } from '../hook';

/** An organisation, by its id, has had a new bank account approved. Finance turns what it has yet to pay there. */
export const followAccountChange = defineHook<number>();
