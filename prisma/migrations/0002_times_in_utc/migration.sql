-- Release 0.1.0 sent times in UTC without saying so, and PostgreSQL took them in the session's zone: in Shanghai,
-- 12:00 UTC was stored as 12:00+08. The clock time in that zone is therefore the true time in UTC.
-- Columns that PostgreSQL filled in itself, those of clusters and watches, are right as they are.

-- The zone that the release's sessions had. A cast to timestamp gives the clock time there.
SET LOCAL TimeZone TO DEFAULT;

UPDATE "snapshots"
SET "taken_at" = "taken_at"::timestamp AT TIME ZONE 'UTC', "created_at" = "created_at"::timestamp AT TIME ZONE 'UTC'
WHERE extract(timezone FROM "taken_at") <> 0 OR extract(timezone FROM "created_at") <> 0;

UPDATE "samples"
SET "taken_at" = "taken_at"::timestamp AT TIME ZONE 'UTC'
WHERE extract(timezone FROM "taken_at") <> 0;

UPDATE "plans"
SET "created_at" = "created_at"::timestamp AT TIME ZONE 'UTC'
WHERE extract(timezone FROM "created_at") <> 0;

UPDATE "tokens"
SET "created_at" = "created_at"::timestamp AT TIME ZONE 'UTC',
    "expires_at" = "expires_at"::timestamp AT TIME ZONE 'UTC',
    "revoked_at" = "revoked_at"::timestamp AT TIME ZONE 'UTC';
