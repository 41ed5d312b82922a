/* Orders a program's functions by name. build.rs says why. */
SECTIONS { .text.sorted : { *(SORT_BY_NAME(.text.*)) } } INSERT AFTER .text;
