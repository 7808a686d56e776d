import { fund } from '@/domain/finance/fund';

/** Every posting announces the funds, whose balances it moves. */
export const ON_POSTING = { alsoOn: [fund.service] };
