// Package dialect has a file for each API or framework whose messages crosswire reads.
//
// Gateways and frameworks embed each other's shapes, so a file exports the decoders that
// other formats may use. Its other names are its own.
package dialect
