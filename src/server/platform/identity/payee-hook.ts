import { defineHook } from '../hook';

/** An organisation has had a new bank account approved, by the request with this code. Finance turns what it has yet to pay there. */
export const followAccountChange = defineHook<{ unitId: number; code: string | null }>();
