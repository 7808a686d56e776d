-- A name's pinyin is also kept without its dots and brackets.
DO $$
DECLARE
  name text;
BEGIN
  FOREACH name IN ARRAY ARRAY['donors', 'donations', 'beneficiaries', 'enrolments', 'volunteers', 'users', 'organization_units']
  LOOP
    EXECUTE format('UPDATE %I SET search_key = search_key || '' '' || translate(search_key, $1, '''')
      WHERE search_key <> translate(search_key, $1, '''')', name) USING '·•・()（）';
  END LOOP;
END $$;
