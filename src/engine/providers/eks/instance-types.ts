/**
 * EC2's instance types, in the layout that `parseTypeTable` reads.
 *
 * ENIs of the default network card: aws/amazon-vpc-cni-k8s at b5218838, pkg/vpc/vpc_ip_resource_limit.go (Apache-2.0).
 * Sizes: aws/karpenter-provider-aws at 1d927085, its instance type reference (Apache-2.0).
 * Types that it lacks are left out.
 */
export const EKS_TYPE_TABLE = `
a1 (arm64): medium 1 2 2x4, large 2 4 3x10, xlarge 4 8 4x15, 2xlarge 8 16 4x15, 4xlarge 16 32 8x30, metal 16 32 8x30
c1 (xen): medium 2 1.6992 2x6, xlarge 8 7 4x15
c3 (xen): large 2 3.75 3x10, xlarge 4 7.5 4x15, 2xlarge 8 15 4x15, 4xlarge 16 30 8x30, 8xlarge 32 60 8x30
c4 (xen): large 2 3.75 3x10, xlarge 4 7.5 4x15, 2xlarge 8 15 4x15, 4xlarge 16 30 8x30, 8xlarge 36 60 8x30
c5 c5d: large 2 4 3x10, xlarge 4 8 4x15, 2xlarge 8 16 4x15, 4xlarge 16 32 8x30, 9xlarge 36 72 8x30, 12xlarge 48 96 8x30,
  18xlarge 72 144 15x50, 24xlarge 96 192 15x50, metal 96 192 15x50
c5a c5ad: large 2 4 3x10, xlarge 4 8 4x15, 2xlarge 8 16 4x15, 4xlarge 16 32 8x30, 8xlarge 32 64 8x30,
  12xlarge 48 96 8x30, 16xlarge 64 128 15x50, 24xlarge 96 192 15x50
c5n: large 2 5.25 3x10, xlarge 4 10.5 4x15, 2xlarge 8 21 4x15, 4xlarge 16 42 8x30, 9xlarge 36 96 8x30,
  18xlarge 72 192 15x50, metal 72 192 15x50
c6a: large 2 4 3x10, xlarge 4 8 4x15, 2xlarge 8 16 4x15, 4xlarge 16 32 8x30, 8xlarge 32 64 8x30, 12xlarge 48 96 8x30,
  16xlarge 64 128 15x50, 24xlarge 96 192 15x50, 32xlarge 128 256 15x50, 48xlarge 192 384 15x50, metal 192 384 15x50
c6g c6gd c7g c7gd c7gn (arm64): medium 1 2 2x4, large 2 4 3x10, xlarge 4 8 4x15, 2xlarge 8 16 4x15, 4xlarge 16 32 8x30,
  8xlarge 32 64 8x30, 12xlarge 48 96 8x30, 16xlarge 64 128 15x50, metal 64 128 15x50
c6gn (arm64): medium 1 2 2x4, large 2 4 3x10, xlarge 4 8 4x15, 2xlarge 8 16 4x15, 4xlarge 16 32 8x30,
  8xlarge 32 64 8x30, 12xlarge 48 96 8x30, 16xlarge 64 128 15x50
c6i c6id: large 2 4 3x10, xlarge 4 8 4x15, 2xlarge 8 16 4x15, 4xlarge 16 32 8x30, 8xlarge 32 64 8x30,
  12xlarge 48 96 8x30, 16xlarge 64 128 15x50, 24xlarge 96 192 15x50, 32xlarge 128 256 15x50, metal 128 256 15x50
c6in: large 2 4 3x10, xlarge 4 8 4x15, 2xlarge 8 16 4x15, 4xlarge 16 32 8x30, 8xlarge 32 64 8x30, 12xlarge 48 96 8x30,
  16xlarge 64 128 15x50, 24xlarge 96 192 15x50, 32xlarge 128 256 8x50, metal 128 256 8x50
c7a: medium 1 2 2x4, large 2 4 3x10, xlarge 4 8 4x15, 2xlarge 8 16 4x15, 4xlarge 16 32 8x30, 8xlarge 32 64 8x30,
  12xlarge 48 96 8x30, 16xlarge 64 128 15x50, 24xlarge 96 192 15x50, 32xlarge 128 256 15x50, 48xlarge 192 384 15x50,
  metal-48xl 192 384 15x50
c7i-flex: large 2 4 3x10, xlarge 4 8 4x15, 2xlarge 8 16 4x15, 4xlarge 16 32 8x30, 8xlarge 32 64 8x30,
  12xlarge 48 96 8x30, 16xlarge 64 128 15x50
c7i: large 2 4 3x10, xlarge 4 8 4x15, 2xlarge 8 16 4x15, 4xlarge 16 32 8x30, 8xlarge 32 64 8x30, 12xlarge 48 96 8x30,
  16xlarge 64 128 15x50, 24xlarge 96 192 15x50, metal-24xl 96 192 15x50, 48xlarge 192 384 15x50,
  metal-48xl 192 384 15x50
c8a: medium 1 2 2x4, large 2 4 3x20, xlarge 4 8 4x20, 2xlarge 8 16 4x40, 4xlarge 16 32 8x40, 8xlarge 32 64 10x40,
  12xlarge 48 96 12x64, 16xlarge 64 128 16x64, 24xlarge 96 192 16x64, metal-24xl 96 192 16x64, 48xlarge 192 384 24x64,
  metal-48xl 192 384 24x64
c8g c8gd (arm64): medium 1 2 2x4, large 2 4 3x10, xlarge 4 8 4x15, 2xlarge 8 16 4x15, 4xlarge 16 32 8x30,
  8xlarge 32 64 8x30, 12xlarge 48 96 8x30, 16xlarge 64 128 15x50, 24xlarge 96 192 15x50, metal-24xl 96 192 15x50,
  48xlarge 192 384 15x50, metal-48xl 192 384 15x50
c8gb c8gn (arm64): medium 1 2 2x4, large 2 4 3x10, xlarge 4 8 4x15, 2xlarge 8 16 4x15, 4xlarge 16 32 8x30,
  8xlarge 32 64 10x30, 12xlarge 48 96 12x30, 16xlarge 64 128 16x50, 24xlarge 96 192 24x50, metal-24xl 96 192 24x50,
  48xlarge 192 384 12x50, metal-48xl 192 384 12x50
c8i-flex: large 2 4 3x20, xlarge 4 8 4x30, 2xlarge 8 16 4x30, 4xlarge 16 32 8x50, 8xlarge 32 64 10x50,
  12xlarge 48 96 12x50, 16xlarge 64 128 16x64
c8i c8id: large 2 4 3x20, xlarge 4 8 4x30, 2xlarge 8 16 4x30, 4xlarge 16 32 8x50, 8xlarge 32 64 10x50,
  12xlarge 48 96 12x50, 16xlarge 64 128 16x64, 24xlarge 96 192 16x64, 32xlarge 128 256 24x64, 48xlarge 192 384 24x64,
  metal-48xl 192 384 24x64, 96xlarge 384 768 24x64, metal-96xl 384 768 24x64
c8ib c8in: large 2 4 4x20, xlarge 4 8 4x30, 2xlarge 8 16 4x30, 4xlarge 16 32 8x50, 8xlarge 32 64 8x50,
  12xlarge 48 96 12x50, 16xlarge 64 128 16x64, 24xlarge 96 192 16x64, 32xlarge 128 256 16x64, 48xlarge 192 384 24x64,
  metal-48xl 192 384 24x64, 96xlarge 384 768 12x64, metal-96xl 384 768 12x64
c8ine: large 2 4 4x20, xlarge 4 8 4x30, 2xlarge 8 16 4x30, 4xlarge 16 32 8x50, 8xlarge 32 64 8x50, 12xlarge 48 96 12x50
c9g c9gd (arm64): medium 1 2 2x20, large 2 4 3x20, xlarge 4 8 4x30, 2xlarge 8 16 4x30, 4xlarge 16 32 8x50,
  8xlarge 32 64 10x50, 12xlarge 48 96 12x50, 16xlarge 64 128 16x64, 24xlarge 96 192 24x64, 48xlarge 192 384 24x64,
  metal-48xl 192 384 24x64
d2 (xen): xlarge 4 30.5 4x15, 2xlarge 8 61 4x15, 4xlarge 16 122 8x30, 8xlarge 36 244 8x30
d3: xlarge 4 32 4x3, 2xlarge 8 64 4x5, 4xlarge 16 128 4x10, 8xlarge 32 256 3x20
d3en: xlarge 4 16 4x3, 2xlarge 8 32 4x5, 4xlarge 16 64 4x10, 6xlarge 24 96 4x15, 8xlarge 32 128 4x20,
  12xlarge 48 192 3x30
dl2q: 24xlarge 96 768 15x50
f2: 6xlarge 24 256 8x30, 12xlarge 48 512 8x30, 48xlarge 192 2048 15x50
g4ad (amd): xlarge 4 16 2x4 1, 2xlarge 8 32 2x4 1, 4xlarge 16 64 3x10 1, 8xlarge 32 128 4x15 2, 16xlarge 64 256 8x30 4
g4dn (nvidia): xlarge 4 16 3x10 1, 2xlarge 8 32 3x10 1, 4xlarge 16 64 3x10 1, 8xlarge 32 128 4x15 1,
  12xlarge 48 192 8x30 4, 16xlarge 64 256 4x15 1, metal 96 384 15x50 8
g5 (nvidia): xlarge 4 16 4x15 1, 2xlarge 8 32 4x15 1, 4xlarge 16 64 8x30 1, 8xlarge 32 128 8x30 1,
  12xlarge 48 192 15x50 4, 16xlarge 64 256 8x30 1, 24xlarge 96 384 15x50 4, 48xlarge 192 768 7x50 8
g5g (arm64 nvidia): xlarge 4 8 4x15 1, 2xlarge 8 16 4x15 1, 4xlarge 16 32 8x30 1, 8xlarge 32 64 8x30 1,
  16xlarge 64 128 15x50 2, metal 64 128 15x50 2
g6 (nvidia): xlarge 4 16 4x15 1, 2xlarge 8 32 4x15 1, 4xlarge 16 64 8x30 1, 8xlarge 32 128 8x30 1,
  12xlarge 48 192 8x30 4, 16xlarge 64 256 15x50 1, 24xlarge 96 384 15x50 4, 48xlarge 192 768 15x50 8
g6e (nvidia): xlarge 4 32 4x15 1, 2xlarge 8 64 4x15 1, 4xlarge 16 128 8x30 1, 8xlarge 32 256 8x30 1,
  12xlarge 48 384 10x30 4, 16xlarge 64 512 15x50 1, 24xlarge 96 768 10x50 4, 48xlarge 192 1536 10x50 8
g6f (nvidia): large 2 8 2x10, xlarge 4 16 4x15, 2xlarge 8 32 4x15, 4xlarge 16 64 8x30
g7 (nvidia): 2xlarge 8 32 4x64 1, 4xlarge 16 64 8x64 1, 8xlarge 32 128 10x64 1, 12xlarge 48 192 12x64 2,
  24xlarge 96 384 24x64 4, 48xlarge 192 768 12x64 8
g7e (nvidia): 2xlarge 8 64 4x64 1, 4xlarge 16 128 8x64 1, 8xlarge 32 256 8x64 1, 12xlarge 48 512 10x64 2,
  24xlarge 96 1024 10x64 4, 48xlarge 192 2048 10x64 8
gr6 (nvidia): 4xlarge 16 128 8x30 1, 8xlarge 32 256 8x30 1
gr6f (nvidia): 4xlarge 16 128 8x30
h1 (xen): 2xlarge 8 32 4x15, 4xlarge 16 64 8x30, 8xlarge 32 128 8x30, 16xlarge 64 256 8x50
hpc6a: 48xlarge 96 384 2x50
hpc6id: 32xlarge 64 1024 1x50
hpc7a: 12xlarge 24 768 2x50, 24xlarge 48 768 2x50, 48xlarge 96 768 2x50, 96xlarge 192 768 2x50
hpc7g (arm64): 4xlarge 16 128 4x50, 8xlarge 32 128 4x50, 16xlarge 64 128 4x50
hpc8a: 96xlarge 192 768 2x50
i2 (xen): xlarge 4 30.5 4x15, 2xlarge 8 61 4x15, 4xlarge 16 122 8x30, 8xlarge 32 244 8x30
i3 r4 (xen): large 2 15.25 3x10, xlarge 4 30.5 4x15, 2xlarge 8 61 4x15, 4xlarge 16 122 8x30, 8xlarge 32 244 8x30,
  16xlarge 64 488 15x50
i3en: large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 3xlarge 12 96 4x15, 6xlarge 24 192 8x30,
  12xlarge 48 384 8x30, 24xlarge 96 768 15x50, metal 96 768 15x50
i4g (arm64): large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 4xlarge 16 128 8x30, 8xlarge 32 256 8x30,
  16xlarge 64 512 15x50
i4i: large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 4xlarge 16 128 8x30, 8xlarge 32 256 8x30,
  12xlarge 48 384 8x30, 16xlarge 64 512 15x50, 24xlarge 96 768 15x30, 32xlarge 128 1024 15x50, metal 128 1024 15x50
i7i r7i: large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 4xlarge 16 128 8x30, 8xlarge 32 256 8x30,
  12xlarge 48 384 8x30, 16xlarge 64 512 15x50, 24xlarge 96 768 15x50, metal-24xl 96 768 15x50, 48xlarge 192 1536 15x50,
  metal-48xl 192 1536 15x50
i7ie: large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 3xlarge 12 96 4x15, 6xlarge 24 192 8x30,
  12xlarge 48 384 8x50, 18xlarge 72 576 15x50, 24xlarge 96 768 15x50, metal-24xl 96 768 15x50, 48xlarge 192 1536 15x50,
  metal-48xl 192 1536 15x50
i8g (arm64): large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 4xlarge 16 128 8x30, 8xlarge 32 256 8x30,
  12xlarge 48 384 8x30, 16xlarge 64 512 15x50, 24xlarge 96 768 15x50, metal-24xl 96 768 15x50, 48xlarge 192 1536 15x50,
  metal-48xl 192 1536 15x50
i8ge (arm64): large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 3xlarge 12 96 6x30, 6xlarge 24 192 10x30,
  12xlarge 48 384 12x30, 18xlarge 72 576 16x50, 24xlarge 96 768 16x50, metal-24xl 96 768 16x50, 48xlarge 192 1536 24x50,
  metal-48xl 192 1536 24x50
im4gn (arm64): large 2 8 3x10, xlarge 4 16 4x15, 2xlarge 8 32 4x15, 4xlarge 16 64 8x30, 8xlarge 32 128 8x30,
  16xlarge 64 256 15x50
inf1: xlarge 4 8 4x10, 2xlarge 8 16 4x10, 6xlarge 24 48 8x30, 24xlarge 96 192 11x30
inf2: xlarge 4 16 4x15, 8xlarge 32 128 8x30, 24xlarge 96 384 15x50, 48xlarge 192 768 15x50
is4gen (arm64): medium 1 6 2x4, large 2 12 3x10, xlarge 4 24 4x15, 2xlarge 8 48 4x15, 4xlarge 16 96 8x30,
  8xlarge 32 192 8x30
m1 (xen): small 1 1.6992 2x4, medium 1 3.6992 2x6, large 2 7.5 3x10, xlarge 4 15 4x15
m2 (xen): xlarge 2 17.0996 4x15, 2xlarge 4 34.1992 4x30, 4xlarge 8 68.3994 8x30
m3 (xen): medium 1 3.75 2x6, large 2 7.5 3x10, xlarge 4 15 4x15, 2xlarge 8 30 4x30
m4 (xen): large 2 8 2x10, xlarge 4 16 4x15, 2xlarge 8 32 4x15, 4xlarge 16 64 8x30, 10xlarge 40 160 8x30,
  16xlarge 64 256 8x30
m5 m5d m5dn m5n: large 2 8 3x10, xlarge 4 16 4x15, 2xlarge 8 32 4x15, 4xlarge 16 64 8x30, 8xlarge 32 128 8x30,
  12xlarge 48 192 8x30, 16xlarge 64 256 15x50, 24xlarge 96 384 15x50, metal 96 384 15x50
m5a m5ad: large 2 8 3x10, xlarge 4 16 4x15, 2xlarge 8 32 4x15, 4xlarge 16 64 8x30, 8xlarge 32 128 8x30,
  12xlarge 48 192 8x30, 16xlarge 64 256 15x50, 24xlarge 96 384 15x50
m5zn: large 2 8 3x10, xlarge 4 16 4x15, 2xlarge 8 32 4x15, 3xlarge 12 48 8x30, 6xlarge 24 96 8x30,
  12xlarge 48 192 15x50, metal 48 192 15x50
m6a: large 2 8 3x10, xlarge 4 16 4x15, 2xlarge 8 32 4x15, 4xlarge 16 64 8x30, 8xlarge 32 128 8x30, 12xlarge 48 192 8x30,
  16xlarge 64 256 15x50, 24xlarge 96 384 15x50, 32xlarge 128 512 15x50, 48xlarge 192 768 15x50, metal 192 768 15x50
m6g m6gd m7g m7gd (arm64): medium 1 4 2x4, large 2 8 3x10, xlarge 4 16 4x15, 2xlarge 8 32 4x15, 4xlarge 16 64 8x30,
  8xlarge 32 128 8x30, 12xlarge 48 192 8x30, 16xlarge 64 256 15x50, metal 64 256 15x50
m6i m6id: large 2 8 3x10, xlarge 4 16 4x15, 2xlarge 8 32 4x15, 4xlarge 16 64 8x30, 8xlarge 32 128 8x30,
  12xlarge 48 192 8x30, 16xlarge 64 256 15x50, 24xlarge 96 384 15x50, 32xlarge 128 512 15x50, metal 128 512 15x50
m6idn m6in: large 2 8 3x10, xlarge 4 16 4x15, 2xlarge 8 32 4x15, 4xlarge 16 64 8x30, 8xlarge 32 128 8x30,
  12xlarge 48 192 8x30, 16xlarge 64 256 15x50, 24xlarge 96 384 15x50, 32xlarge 128 512 8x50, metal 128 512 8x50
m7a: medium 1 4 2x4, large 2 8 3x10, xlarge 4 16 4x15, 2xlarge 8 32 4x15, 4xlarge 16 64 8x30, 8xlarge 32 128 8x30,
  12xlarge 48 192 8x30, 16xlarge 64 256 15x50, 24xlarge 96 384 15x50, 32xlarge 128 512 15x50, 48xlarge 192 768 15x50,
  metal-48xl 192 768 15x50
m7i-flex: large 2 8 3x10, xlarge 4 16 4x15, 2xlarge 8 32 4x15, 4xlarge 16 64 8x30, 8xlarge 32 128 8x30,
  12xlarge 48 192 8x30, 16xlarge 64 256 15x50
m7i: large 2 8 3x10, xlarge 4 16 4x15, 2xlarge 8 32 4x15, 4xlarge 16 64 8x30, 8xlarge 32 128 8x30, 12xlarge 48 192 8x30,
  16xlarge 64 256 15x50, 24xlarge 96 384 15x50, metal-24xl 96 384 15x50, 48xlarge 192 768 15x50,
  metal-48xl 192 768 15x50
m8a: medium 1 4 2x4, large 2 8 3x20, xlarge 4 16 4x20, 2xlarge 8 32 4x40, 4xlarge 16 64 8x40, 8xlarge 32 128 10x40,
  12xlarge 48 192 12x64, 16xlarge 64 256 16x64, 24xlarge 96 384 16x64, metal-24xl 96 384 16x64, 48xlarge 192 768 24x64,
  metal-48xl 192 768 24x64
m8azn: medium 1 4 3x4, large 2 8 4x20, xlarge 4 16 4x20, 3xlarge 12 48 8x40, 6xlarge 24 96 8x40, 12xlarge 48 192 16x64,
  metal-12xl 48 192 16x64, 24xlarge 96 384 16x64, metal-24xl 96 384 16x64
m8g m8gd (arm64): medium 1 4 2x4, large 2 8 3x10, xlarge 4 16 4x15, 2xlarge 8 32 4x15, 4xlarge 16 64 8x30,
  8xlarge 32 128 8x30, 12xlarge 48 192 8x30, 16xlarge 64 256 15x50, 24xlarge 96 384 15x50, metal-24xl 96 384 15x50,
  48xlarge 192 768 15x50, metal-48xl 192 768 15x50
m8gb m8gn (arm64): medium 1 4 2x4, large 2 8 3x10, xlarge 4 16 4x15, 2xlarge 8 32 4x15, 4xlarge 16 64 8x30,
  8xlarge 32 128 10x30, 12xlarge 48 192 12x30, 16xlarge 64 256 16x50, 24xlarge 96 384 24x50, metal-24xl 96 384 24x50,
  48xlarge 192 768 12x50, metal-48xl 192 768 12x50
m8i-flex: large 2 8 3x20, xlarge 4 16 4x30, 2xlarge 8 32 4x30, 4xlarge 16 64 8x50, 8xlarge 32 128 10x50,
  12xlarge 48 192 12x50, 16xlarge 64 256 16x64
m8i m8id: large 2 8 3x20, xlarge 4 16 4x30, 2xlarge 8 32 4x30, 4xlarge 16 64 8x50, 8xlarge 32 128 10x50,
  12xlarge 48 192 12x50, 16xlarge 64 256 16x64, 24xlarge 96 384 16x64, 32xlarge 128 512 24x64, 48xlarge 192 768 24x64,
  metal-48xl 192 768 24x64, 96xlarge 384 1536 24x64, metal-96xl 384 1536 24x64
m8ib m8idb m8idn m8in: large 2 8 4x20, xlarge 4 16 4x30, 2xlarge 8 32 4x30, 4xlarge 16 64 8x50, 8xlarge 32 128 8x50,
  12xlarge 48 192 12x50, 16xlarge 64 256 16x64, 24xlarge 96 384 16x64, 32xlarge 128 512 16x64, 48xlarge 192 768 24x64,
  metal-48xl 192 768 24x64, 96xlarge 384 1536 12x64, metal-96xl 384 1536 12x64
m8ine: large 2 8 4x20, xlarge 4 16 4x30, 2xlarge 8 32 4x30, 4xlarge 16 64 8x50, 8xlarge 32 128 8x50,
  12xlarge 48 192 12x50
m9g m9gd (arm64): medium 1 4 2x20, large 2 8 3x20, xlarge 4 16 4x30, 2xlarge 8 32 4x30, 4xlarge 16 64 8x50,
  8xlarge 32 128 10x50, 12xlarge 48 192 12x50, 16xlarge 64 256 16x64, 24xlarge 96 384 24x64, 48xlarge 192 768 24x64,
  metal-48xl 192 768 24x64
p3dn (nvidia): 24xlarge 96 768 15x50 8
p4d p4de (nvidia): 24xlarge 96 1152 15x50 8
p5 (nvidia): 4xlarge 16 256 4x30 1, 48xlarge 192 2048 2x50 8
p5e (nvidia): 48xlarge 192 2048 2x50 8
p5en p6-b200 (nvidia): 48xlarge 192 2048 4x50 8
p6-b300 (nvidia): 48xlarge 192 4096 4x50 8
r3 (xen): large 2 15 3x10, xlarge 4 30.5 4x15, 2xlarge 8 61 4x15, 4xlarge 16 122 8x30, 8xlarge 32 244 8x30
r5 r5b r5d r5dn r5n: large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 4xlarge 16 128 8x30, 8xlarge 32 256 8x30,
  12xlarge 48 384 8x30, 16xlarge 64 512 15x50, 24xlarge 96 768 15x50, metal 96 768 15x50
r5a r5ad: large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 4xlarge 16 128 8x30, 8xlarge 32 256 8x30,
  12xlarge 48 384 8x30, 16xlarge 64 512 15x50, 24xlarge 96 768 15x50
r6a: large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 4xlarge 16 128 8x30, 8xlarge 32 256 8x30,
  12xlarge 48 384 8x30, 16xlarge 64 512 15x50, 24xlarge 96 768 15x50, 32xlarge 128 1024 15x50, 48xlarge 192 1536 15x50,
  metal 192 1536 15x50
r6g r6gd r7g r7gd (arm64): medium 1 8 2x4, large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 4xlarge 16 128 8x30,
  8xlarge 32 256 8x30, 12xlarge 48 384 8x30, 16xlarge 64 512 15x50, metal 64 512 15x50
r6i r6id: large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 4xlarge 16 128 8x30, 8xlarge 32 256 8x30,
  12xlarge 48 384 8x30, 16xlarge 64 512 15x50, 24xlarge 96 768 15x50, 32xlarge 128 1024 15x50, metal 128 1024 15x50
r6idn r6in: large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 4xlarge 16 128 8x30, 8xlarge 32 256 8x30,
  12xlarge 48 384 8x30, 16xlarge 64 512 15x50, 24xlarge 96 768 15x50, 32xlarge 128 1024 8x50, metal 128 1024 8x50
r7a: medium 1 8 2x4, large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 4xlarge 16 128 8x30, 8xlarge 32 256 8x30,
  12xlarge 48 384 8x30, 16xlarge 64 512 15x50, 24xlarge 96 768 15x50, 32xlarge 128 1024 15x50, 48xlarge 192 1536 15x50,
  metal-48xl 192 1536 15x50
r7iz: large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 4xlarge 16 128 8x30, 8xlarge 32 256 8x30,
  12xlarge 48 384 8x30, 16xlarge 64 512 15x50, metal-16xl 64 512 15x50, 32xlarge 128 1024 15x50,
  metal-32xl 128 1024 15x50
r8a: medium 1 8 2x4, large 2 16 3x20, xlarge 4 32 4x20, 2xlarge 8 64 4x40, 4xlarge 16 128 8x40, 8xlarge 32 256 10x40,
  12xlarge 48 384 12x64, 16xlarge 64 512 16x64, 24xlarge 96 768 16x64, metal-24xl 96 768 16x64, 48xlarge 192 1536 24x64,
  metal-48xl 192 1536 24x64
r8g r8gd (arm64): medium 1 8 2x4, large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 4xlarge 16 128 8x30,
  8xlarge 32 256 8x30, 12xlarge 48 384 8x30, 16xlarge 64 512 15x50, 24xlarge 96 768 15x50, metal-24xl 96 768 15x50,
  48xlarge 192 1536 15x50, metal-48xl 192 1536 15x50
r8gb r8gn (arm64): medium 1 8 2x4, large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 4xlarge 16 128 8x30,
  8xlarge 32 256 10x30, 12xlarge 48 384 12x30, 16xlarge 64 512 16x50, 24xlarge 96 768 24x50, metal-24xl 96 768 24x50,
  48xlarge 192 1536 12x50, metal-48xl 192 1536 12x50
r8i-flex: large 2 16 3x20, xlarge 4 32 4x30, 2xlarge 8 64 4x30, 4xlarge 16 128 8x50, 8xlarge 32 256 10x50,
  12xlarge 48 384 12x50, 16xlarge 64 512 16x64
r8i r8id: large 2 16 3x20, xlarge 4 32 4x30, 2xlarge 8 64 4x30, 4xlarge 16 128 8x50, 8xlarge 32 256 10x50,
  12xlarge 48 384 12x50, 16xlarge 64 512 16x64, 24xlarge 96 768 16x64, 32xlarge 128 1024 24x64, 48xlarge 192 1536 24x64,
  metal-48xl 192 1536 24x64, 96xlarge 384 3072 24x64, metal-96xl 384 3072 24x64
r8ib r8idb r8idn r8in: large 2 16 4x20, xlarge 4 32 4x30, 2xlarge 8 64 4x30, 4xlarge 16 128 8x50, 8xlarge 32 256 8x50,
  12xlarge 48 384 12x50, 16xlarge 64 512 16x64, 24xlarge 96 768 16x64, 32xlarge 128 1024 16x64, 48xlarge 192 1536 24x64,
  metal-48xl 192 1536 24x64, 96xlarge 384 3072 12x64, metal-96xl 384 3072 12x64
t1 (xen): micro 1 0.6123 2x2
t2 (xen): nano 1 0.5 2x2, micro 1 1 2x2, small 1 2 3x4, medium 2 4 3x6, large 2 8 3x12, xlarge 4 16 3x15,
  2xlarge 8 32 3x15
t3: nano 2 0.5 2x2, micro 2 1 2x2, small 2 2 3x4, medium 2 4 3x6, large 2 8 3x12, xlarge 4 16 4x15, 2xlarge 8 32 4x15
t3a: nano 2 0.5 2x2, micro 2 1 2x2, small 2 2 2x4, medium 2 4 3x6, large 2 8 3x12, xlarge 4 16 4x15, 2xlarge 8 32 4x15
t4g (arm64): nano 2 0.5 2x2, micro 2 1 2x2, small 2 2 3x4, medium 2 4 3x6, large 2 8 3x12, xlarge 4 16 4x15,
  2xlarge 8 32 4x15
trn1: 2xlarge 8 32 4x15, 32xlarge 128 512 5x50
trn1n: 32xlarge 128 512 5x50
trn2: 48xlarge 192 2048 2x50
u-3tb1: 56xlarge 224 3072 8x30
u-6tb1: 56xlarge 224 6144 15x50, 112xlarge 448 6144 15x50
u7i-12tb: 224xlarge 896 12288 15x50
u7i-6tb: 112xlarge 448 6144 15x50
u7i-8tb: 112xlarge 448 8192 15x50
u7in-16tb: 224xlarge 896 16384 8x50
u7in-24tb: 224xlarge 896 24576 8x50
u7in-32tb: 224xlarge 896 32768 8x50
vt1: 3xlarge 12 24 4x15, 6xlarge 24 48 8x30, 24xlarge 96 192 15x50
x1 (xen): 16xlarge 64 976 8x30, 32xlarge 128 1952 8x30
x1e (xen): xlarge 4 122 3x10, 2xlarge 8 244 4x15, 4xlarge 16 488 4x15, 8xlarge 32 976 4x15, 16xlarge 64 1952 8x30,
  32xlarge 128 3904 8x30
x2gd (arm64): medium 1 16 2x4, large 2 32 3x10, xlarge 4 64 4x15, 2xlarge 8 128 4x15, 4xlarge 16 256 8x30,
  8xlarge 32 512 8x30, 12xlarge 48 768 8x30, 16xlarge 64 1024 15x50, metal 64 1024 15x50
x2idn: 16xlarge 64 1024 15x50, 24xlarge 96 1536 15x50, 32xlarge 128 2048 15x50, metal 128 2048 15x50
x2iedn: xlarge 4 128 4x15, 2xlarge 8 256 4x15, 4xlarge 16 512 8x30, 8xlarge 32 1024 8x30, 16xlarge 64 2048 15x50,
  24xlarge 96 3072 15x50, 32xlarge 128 4096 15x50, metal 128 4096 15x50
x2iezn: 2xlarge 8 256 4x15, 4xlarge 16 512 8x30, 6xlarge 24 768 8x30, 8xlarge 32 1024 8x30, 12xlarge 48 1536 15x50,
  metal 48 1536 15x50
x8aedz: large 2 64 4x20, xlarge 4 128 4x20, 3xlarge 12 384 8x40, 6xlarge 24 768 8x40, 12xlarge 48 1536 16x64,
  metal-12xl 48 1536 16x64, 24xlarge 96 3072 16x64, metal-24xl 96 3072 16x64
x8g (arm64): medium 1 16 2x4, large 2 32 3x10, xlarge 4 64 4x15, 2xlarge 8 128 4x15, 4xlarge 16 256 8x30,
  8xlarge 32 512 8x30, 12xlarge 48 768 8x30, 16xlarge 64 1024 15x50, 24xlarge 96 1536 15x50, metal-24xl 96 1536 15x50,
  48xlarge 192 3072 15x50, metal-48xl 192 3072 15x50
x8i: large 2 32 3x20, xlarge 4 64 4x30, 2xlarge 8 128 4x30, 4xlarge 16 256 8x50, 8xlarge 32 512 10x50,
  12xlarge 48 768 12x50, 16xlarge 64 1024 16x64, 24xlarge 96 1536 16x64, 32xlarge 128 2048 24x64,
  48xlarge 192 3072 24x64, metal-48xl 192 3072 24x64, 64xlarge 256 4096 24x64, 96xlarge 384 6144 24x64,
  metal-96xl 384 6144 24x64
z1d: large 2 16 3x10, xlarge 4 32 4x15, 2xlarge 8 64 4x15, 3xlarge 12 96 8x30, 6xlarge 24 192 8x30,
  12xlarge 48 384 15x50, metal 48 384 15x50
`;
