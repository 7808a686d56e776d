import { pathsUnder } from '@/ui/feature';

export const questionPaths = pathsUnder('/help/questions');
export const topicPaths = pathsUnder('/help/topics');
