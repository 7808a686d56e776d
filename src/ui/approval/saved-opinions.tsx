import { Button, Flex, Span } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query, refreshService } from '@/api/queries';
import { MAX_PHRASE_LENGTH, reviewerCalls } from '@/domain/approval/reviewer-calls';

const AGREES = /(^|[，,；、\s])同意[。！]?$/;

/** The reviewer's own phrases: a tap adds one to the opinion. */
export function SavedOpinions({
  typed,
  isAgainst,
  onPick,
}: {
  typed: string;
  /** The decision is 退回 or 拒绝, so phrases that agree are left out. */ isAgainst: boolean;
  onPick: (phrase: string) => void;
}): ReactNode {
  const phrases = useQuery(query(reviewerCalls.getPhrases, {})).data?.items;
  const [isTidying, setTidying] = useState(false);
  const { mutate: save } = useMutation({
    mutationFn: async (items: string[]) => {
      await request(reviewerCalls.updatePhrases, { items });
      await refreshService('Reviewer');
    },
  });
  if (!phrases) return null;
  const text = typed.trim();
  return (
    <Flex role="group" aria-label="常用意见" gap={1.5} wrap="wrap" mt={-2}>
      {phrases
        .filter((phrase) => isTidying || !isAgainst || !AGREES.test(phrase))
        .map((phrase) => (
          <Button
            key={phrase}
            variant="subtle"
            colorPalette="gray"
            size="xs"
            maxW="full"
            fontWeight="normal"
            aria-label={`${isTidying ? '删除' : '填入'}“${phrase}”`}
            onClick={() => (isTidying ? save(phrases.filter((other) => other !== phrase)) : onPick(phrase))}
          >
            <Span truncate>{phrase}</Span>
            {isTidying && <X />}
          </Button>
        ))}
      {text && text.length <= MAX_PHRASE_LENGTH && !phrases.includes(text) && (
        <Button variant="ghost" size="xs" onClick={() => save([...phrases, text])}>
          存为常用
        </Button>
      )}
      {phrases.length > 0 && (
        <Button variant="ghost" size="xs" onClick={() => setTidying(!isTidying)}>
          {isTidying ? '完成' : '整理'}
        </Button>
      )}
    </Flex>
  );
}
