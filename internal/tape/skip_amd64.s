//go:build !purego

#include "textflag.h"

#define SIXTEEN(name, eight) \
	DATA name<>+0(SB)/8, $eight; DATA name<>+8(SB)/8, $eight; GLOBL name<>(SB), RODATA|NOPTR, $16

SIXTEEN(quotes, 0x2222222222222222)
SIXTEEN(backslashes, 0x5c5c5c5c5c5c5c5c)
SIXTEEN(lastControls, 0x1f1f1f1f1f1f1f1f)
SIXTEEN(enns, 0x6e6e6e6e6e6e6e6e)
SIXTEEN(tees, 0x7474747474747474)

// It uses only SSE2, which every amd64 has. Each mask has a bit for each of sixteen bytes.
//
// func skipPlain(text string, at int) (stop int, escaped bool)
TEXT ·skipPlain(SB), NOSPLIT, $0-33
	MOVQ  text_base+0(FP), SI
	MOVQ  text_len+8(FP), DI
	MOVQ  at+16(FP), AX
	SUBQ  $17, DI             // the last offset from which both loads stay in the text
	XORL  R8, R8              // 1 if the first of the sixteen is escaped
	XORL  R9, R9              // not 0 once an escape has been passed
	MOVOU quotes<>(SB), X8
	MOVOU backslashes<>(SB), X9
	MOVOU lastControls<>(SB), X10
	MOVOU enns<>(SB), X11
	MOVOU tees<>(SB), X12

loop:
	CMPQ AX, DI
	JGT  nearEnd

	MOVOU    (SI)(AX*1), X0
	MOVO     X0, X1
	MOVO     X0, X2
	PCMPEQB  X9, X1
	PMOVMSKB X1, BX           // backslashes
	PMINUB   X10, X2
	PCMPEQB  X0, X2           // control characters
	PCMPEQB  X8, X0
	POR      X0, X2
	PMOVMSKB X2, CX           // those, and quotes

	MOVOU    1(SI)(AX*1), X3
	MOVO     X3, X4
	MOVO     X3, X5
	PCMPEQB  X8, X3
	PCMPEQB  X11, X4
	PCMPEQB  X12, X5
	POR      X4, X3
	POR      X5, X3
	PANDN    X1, X3
	PMOVMSKB X3, DX           // backslashes before anything but a quote, n or t

	LEAL (R8)(BX*2), R8       // escaped bytes
	MOVL R8, R10
	NOTL R10
	ANDL R10, CX
	ORL  DX, CX               // stops
	JNZ  stopped

	ORL  BX, R9
	SHRL $16, R8
	ADDQ $16, AX
	JMP  loop

stopped:
	BSFL CX, R8
	LEAL -1(CX), DX
	XORL CX, DX               // the bytes up to the first stop
	ANDL DX, BX
	ORL  BX, R9

nearEnd:
	ADDQ  R8, AX
	MOVQ  AX, stop+24(FP)
	TESTL R9, R9
	SETNE escaped+32(FP)
	RET
