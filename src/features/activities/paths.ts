import { pathsUnder } from '@/ui/feature';

export const BOARD_PATH = '/activities/board';
export const activityPaths = pathsUnder('/activities/activity');
export const signUpPaths = pathsUnder('/activities/signUp');
export const pointPaths = pathsUnder('/activities/points');
export const storePaths = pathsUnder('/activities/store');
