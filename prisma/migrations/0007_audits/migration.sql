-- CreateTable
CREATE TABLE "audits" (
    "sample_id" UUID NOT NULL,
    "figures" JSON NOT NULL,

    CONSTRAINT "audits_pkey" PRIMARY KEY ("sample_id")
);

-- AddForeignKey
ALTER TABLE "audits" ADD CONSTRAINT "audits_sample_id_fkey" FOREIGN KEY ("sample_id") REFERENCES "samples"("id") ON DELETE CASCADE ON UPDATE CASCADE;
