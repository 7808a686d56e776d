import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useLocation } from 'react-router-dom';
import { credentials, request } from '@/api/client';
import { ApiError } from '@/api/errors';
import { query } from '@/api/queries';
import type { Call, InputOf, OutputOf } from '@/domain/wire/call';

// A guest has no session: the token in the address's fragment is all that says who they are.

export const useGuestToken = (): string => new URLSearchParams(useLocation().hash.slice(1)).get('token') ?? '';

/** Where this browser keeps the link to its application, for the call's public page to lead back to. */
export const tokenKey = (callId: string): string => `shanlu.call:${callId}`;

/** A guest page's first question, which makes every later request theirs too. */
export function useAsGuest<C extends Call>(call: C, input: InputOf<C>, alsoOn?: string[]): UseQueryResult<OutputOf<C>> {
  const token = useGuestToken();
  const asked = query(call, input, { alsoOn });
  return useQuery({
    ...asked,
    queryKey: [...asked.queryKey, token],
    queryFn() {
      credentials.token = token;
      return request(call, input, { quiet: true });
    },
  });
}

export const hasLapsed = ({ error }: UseQueryResult): boolean => error instanceof ApiError && error.status === 401;
