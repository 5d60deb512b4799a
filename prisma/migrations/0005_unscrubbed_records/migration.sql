-- CreateTable
CREATE TABLE "unscrubbed_records" (
    "id" UUID NOT NULL,

    CONSTRAINT "unscrubbed_records_pkey" PRIMARY KEY ("id")
);

-- Their images are inside gzip and YAML, where SQL cannot reach, so the server works through this list.
INSERT INTO "unscrubbed_records"
SELECT "id" FROM "snapshots" UNION SELECT "id" FROM "plans" UNION SELECT "id" FROM "watches";
