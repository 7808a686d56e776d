import { useEffect } from 'react';
import { useOutletContext } from 'react-router-dom';

export interface PublicHeading {
  owner?: string;
  title?: string;
}

/** Heads a public page with the foundation's name, once the page knows it. WeChat shares a page under its `title`. */
export function usePublicOwner(owner: string | undefined, title?: string): void {
  const setHeading = useOutletContext<(heading: PublicHeading) => void>();
  useEffect(() => {
    setHeading({ owner, title });
    return () => setHeading({});
  }, [owner, title, setHeading]);
}
