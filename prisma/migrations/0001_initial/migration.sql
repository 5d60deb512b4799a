-- CreateEnum
CREATE TYPE "role" AS ENUM ('READ', 'UPLOAD', 'ADMIN');

-- CreateTable
CREATE TABLE "clusters" (
    "name" TEXT NOT NULL,
    "settings" JSON NOT NULL DEFAULT '{}',
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "clusters_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "snapshots" (
    "id" UUID NOT NULL,
    "sequence" SERIAL NOT NULL,
    "cluster_name" TEXT NOT NULL,
    "taken_at" TIMESTAMPTZ(3) NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "kubernetes_version" TEXT,
    "format" INTEGER NOT NULL,
    "salt" TEXT NOT NULL,
    "counts" JSON NOT NULL,
    "warnings" JSON NOT NULL,
    "chunk_count" INTEGER NOT NULL,
    "dump_bytes" BIGINT NOT NULL,
    "stored_bytes" BIGINT NOT NULL,
    "idempotency_key" TEXT,
    "upload_digest" TEXT,

    CONSTRAINT "snapshots_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "snapshot_chunks" (
    "snapshot_id" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "data" BYTEA NOT NULL,

    CONSTRAINT "snapshot_chunks_pkey" PRIMARY KEY ("snapshot_id","position")
);

-- CreateTable
CREATE TABLE "plans" (
    "id" UUID NOT NULL,
    "sequence" SERIAL NOT NULL,
    "cluster_name" TEXT NOT NULL,
    "snapshot_id" UUID NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "question" TEXT NOT NULL,
    "result" TEXT,
    "release" TEXT NOT NULL,
    "settings" JSON NOT NULL,
    "request" BYTEA NOT NULL,
    "answer" BYTEA NOT NULL,

    CONSTRAINT "plans_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tokens" (
    "id" UUID NOT NULL,
    "sequence" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "role" "role" NOT NULL,
    "clusters" TEXT[],
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expires_at" TIMESTAMPTZ(3),
    "revoked_at" TIMESTAMPTZ(3),

    CONSTRAINT "tokens_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "snapshots_cluster_name_taken_at_sequence_idx" ON "snapshots"("cluster_name", "taken_at" DESC, "sequence" DESC);

-- CreateIndex
CREATE UNIQUE INDEX "snapshots_cluster_name_idempotency_key_key" ON "snapshots"("cluster_name", "idempotency_key");

-- CreateIndex
CREATE INDEX "plans_cluster_name_sequence_idx" ON "plans"("cluster_name", "sequence" DESC);

-- CreateIndex
CREATE INDEX "plans_snapshot_id_idx" ON "plans"("snapshot_id");

-- CreateIndex
CREATE UNIQUE INDEX "tokens_hash_key" ON "tokens"("hash");

-- AddForeignKey
ALTER TABLE "snapshots" ADD CONSTRAINT "snapshots_cluster_name_fkey" FOREIGN KEY ("cluster_name") REFERENCES "clusters"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "snapshot_chunks" ADD CONSTRAINT "snapshot_chunks_snapshot_id_fkey" FOREIGN KEY ("snapshot_id") REFERENCES "snapshots"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "plans" ADD CONSTRAINT "plans_cluster_name_fkey" FOREIGN KEY ("cluster_name") REFERENCES "clusters"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "plans" ADD CONSTRAINT "plans_snapshot_id_fkey" FOREIGN KEY ("snapshot_id") REFERENCES "snapshots"("id") ON DELETE NO ACTION ON UPDATE CASCADE;
