import { question, questionTopic } from '@/domain/help/question';
import { recordTable } from '@/server/platform/schema/record-table';

export const questionTopics = recordTable(questionTopic);
export const questions = recordTable(question);
