/* Arm's MPS2 board with the AN385 image. For another chip, take these from its data sheet. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 4M
  RAM   : ORIGIN = 0x20000000, LENGTH = 4M
}
