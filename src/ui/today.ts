import { useState } from 'react';
import { chinaDate } from '@/domain/values/dates';

/** The date in China when the screen opened. */
export const useToday = (): string => useState(() => chinaDate(new Date()))[0];
