import { Box, Heading, Image, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { chinaTime } from '@/domain/values/dates';

interface ArticleViewProps {
  title: string;
  byline: (string | null | undefined)[];
  time: string | null;
  imageUrl?: string | null;
  /** At the width of a phone. */
  isNarrow?: boolean;
  children: ReactNode;
}

/** An article as a reader meets it, on white in both themes. */
export function ArticleView({ title, byline, time, imageUrl, isNarrow, children }: ArticleViewProps): ReactNode {
  return (
    <Box
      as="article"
      width="full"
      maxW={isNarrow ? '390px' : undefined}
      mx="auto"
      p={isNarrow ? 4 : { base: 4, md: 10 }}
      bg="#fff"
      color="#1d2733"
      borderWidth={1}
      borderColor="border.muted"
      rounded="l3"
    >
      <Box maxW="760px" mx="auto" css={{ '--paper-margin': '0' }}>
        <Heading as="h2" size="2xl" overflowWrap="anywhere">
          {title}
        </Heading>
        <Text color="#566170" mt={2} mb={5}>
          {[...byline, time && chinaTime(time).slice(0, 16)].filter(Boolean).join(' · ')}
        </Text>
        {imageUrl && <Image src={imageUrl} alt="题图" width="full" maxH="360px" rounded="l2" mb={5} />}
        {children}
      </Box>
    </Box>
  );
}
