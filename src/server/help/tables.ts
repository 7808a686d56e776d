import { question, questionTopic } from '@/domain/help/question';
import { recordTable } from '@/server/platform/records/record-table';

export const questionTopics = recordTable(questionTopic);
export const questions = recordTable(question);
