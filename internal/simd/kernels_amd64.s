//go:build !purego

// The kernels of portable.go in AVX2 with fused multiply-add. Offsets and
// lengths are in bytes. The row kernels take padded vectors, so they have no
// scalar tail.

#include "textflag.h"

// SUM leaves the sum of Y0's lanes in X0's lowest.
#define SUM \
	VEXTRACTF128 $1, Y0, X1; \
	VADDPS       X1, X0, X0; \
	VMOVHLPS     X0, X0, X1; \
	VADDPS       X1, X0, X0; \
	VMOVSHDUP    X0, X1;     \
	VADDSS       X1, X0, X0

// ROW points R12 at offset AX of the BXth row listed at R8, in the matrix at
// DI whose rows are CX long.
#define ROW \
	MOVLQSX (R8)(BX*4), R12; \
	IMULQ   CX, R12;         \
	ADDQ    DI, R12;         \
	ADDQ    AX, R12

// func dot(x, y []float32) float32
TEXT ·dot(SB), NOSPLIT, $0-52
	CMPB ·useAVX2(SB), $0
	JNE  2(PC)
	JMP  ·dotGo(SB)
	MOVQ   x_base+0(FP), SI
	MOVQ   x_len+8(FP), CX
	MOVQ   y_base+24(FP), DI
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1

wide:
	CMPQ        CX, $16
	JLT         narrow
	VMOVUPS     (SI), Y2
	VMOVUPS     32(SI), Y3
	VFMADD231PS (DI), Y2, Y0
	VFMADD231PS 32(DI), Y3, Y1
	ADDQ        $64, SI
	ADDQ        $64, DI
	SUBQ        $16, CX
	JMP         wide

narrow:
	CMPQ        CX, $8
	JLT         reduce
	VMOVUPS     (SI), Y2
	VFMADD231PS (DI), Y2, Y0
	ADDQ        $32, SI
	ADDQ        $32, DI
	SUBQ        $8, CX

reduce:
	VADDPS Y1, Y0, Y0
	SUM

tail:
	DECQ        CX
	JLT         done
	VMOVSS      (SI)(CX*4), X2
	VFMADD231SS (DI)(CX*4), X2, X0
	JMP         tail

done:
	VMOVSS X0, ret+48(FP)
	VZEROUPPER
	RET

// func addScaled(y []float32, a float32, x []float32)
TEXT ·addScaled(SB), NOSPLIT, $0-56
	CMPB ·useAVX2(SB), $0
	JNE  2(PC)
	JMP  ·addScaledGo(SB)
	MOVQ         y_base+0(FP), DI
	VBROADCASTSS a+24(FP), Y0
	MOVQ         x_base+32(FP), SI
	MOVQ         x_len+40(FP), CX

wide:
	CMPQ        CX, $8
	JLT         tail
	VMOVUPS     (DI), Y1
	VFMADD231PS (SI), Y0, Y1
	VMOVUPS     Y1, (DI)
	ADDQ        $32, SI
	ADDQ        $32, DI
	SUBQ        $8, CX
	JMP         wide

tail:
	DECQ        CX
	JLT         done
	VMOVSS      (DI)(CX*4), X1
	VFMADD231SS (SI)(CX*4), X0, X1
	VMOVSS      X1, (DI)(CX*4)
	JMP         tail

done:
	VZEROUPPER
	RET

// func dots(out, x, data []float32, rows []int32)
TEXT ·dots(SB), NOSPLIT, $0-96
	CMPB ·useAVX2(SB), $0
	JNE  2(PC)
	JMP  ·dotsGo(SB)
	MOVQ out_base+0(FP), DX
	MOVQ x_base+24(FP), SI
	MOVQ x_len+32(FP), CX
	MOVQ data_base+48(FP), DI
	MOVQ rows_base+72(FP), R8
	MOVQ rows_len+80(FP), R9
	SHLQ $2, CX
	LEAQ -32(CX), R10
	XORQ BX, BX

row:
	CMPQ   BX, R9
	JGE    done
	XORQ   AX, AX
	ROW
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	JMP    test

wide:
	VMOVUPS     (SI)(AX*1), Y2
	VMOVUPS     32(SI)(AX*1), Y3
	VFMADD231PS (R12)(AX*1), Y2, Y0
	VFMADD231PS 32(R12)(AX*1), Y3, Y1
	ADDQ        $64, AX

test:
	CMPQ        AX, R10
	JLT         wide
	JGT         reduce
	VMOVUPS     (SI)(AX*1), Y2
	VFMADD231PS (R12)(AX*1), Y2, Y0

reduce:
	VADDPS Y1, Y0, Y0
	SUM
	VMOVSS X0, (DX)(BX*4)
	INCQ   BX
	JMP    row

done:
	VZEROUPPER
	RET

// func gather(sum, data []float32, rows []int32, weights []float32)
TEXT ·gather(SB), NOSPLIT, $0-96
	CMPB ·useAVX2(SB), $0
	JNE  2(PC)
	JMP  ·gatherGo(SB)
	MOVQ sum_base+0(FP), DX
	MOVQ sum_len+8(FP), CX
	MOVQ data_base+24(FP), DI
	MOVQ rows_base+48(FP), R8
	MOVQ rows_len+56(FP), R9
	MOVQ weights_base+72(FP), R10
	SHLQ $2, CX
	XORQ BX, BX

row:
	CMPQ         BX, R9
	JGE          done
	XORQ         AX, AX
	ROW
	VBROADCASTSS (R10)(BX*4), Y0

column:
	VMOVUPS     (DX)(AX*1), Y1
	VFMADD231PS (R12)(AX*1), Y0, Y1
	VMOVUPS     Y1, (DX)(AX*1)
	ADDQ        $32, AX
	CMPQ        AX, CX
	JLT         column
	INCQ        BX
	JMP         row

done:
	VZEROUPPER
	RET

// func scatter(x, data []float32, rows []int32)
TEXT ·scatter(SB), NOSPLIT, $0-72
	CMPB ·useAVX2(SB), $0
	JNE  2(PC)
	JMP  ·scatterGo(SB)
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	MOVQ data_base+24(FP), DI
	MOVQ rows_base+48(FP), R8
	MOVQ rows_len+56(FP), R9
	SHLQ $2, CX
	XORQ BX, BX

row:
	CMPQ BX, R9
	JGE  done
	XORQ AX, AX
	ROW

column:
	VMOVUPS (SI)(AX*1), Y0
	VADDPS  (R12)(AX*1), Y0, Y0
	VMOVUPS Y0, (R12)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JLT     column
	INCQ    BX
	JMP     row

done:
	VZEROUPPER
	RET

// SWAP adds Y8 times the register of the row at off(R12) to total, and Y8
// times part to that register of the row.
#define SWAP(off, part, total) \
	VMOVUPS     off(R12), Y9;  \
	VFMADD231PS Y9, Y8, total; \
	VFMADD231PS part, Y8, Y9;  \
	VMOVUPS     Y9, off(R12)

// func exchange(sum, x, data []float32, rows []int32, weights []float32)
//
// Columns are the outer loop, four registers at a time and then one, so that
// x and sum stay in registers across the rows.
TEXT ·exchange(SB), NOSPLIT, $0-120
	CMPB ·useAVX2(SB), $0
	JNE  2(PC)
	JMP  ·exchangeGo(SB)
	MOVQ  sum_base+0(FP), DX
	MOVQ  x_base+24(FP), SI
	MOVQ  x_len+32(FP), CX
	MOVQ  data_base+48(FP), DI
	MOVQ  rows_base+72(FP), R8
	MOVQ  rows_len+80(FP), R9
	MOVQ  weights_base+96(FP), R10
	TESTQ R9, R9
	JEQ   done
	SHLQ  $2, CX
	LEAQ  -128(CX), R11
	XORQ  AX, AX

wide:
	CMPQ    AX, R11
	JGT     narrow
	VMOVUPS (SI)(AX*1), Y0
	VMOVUPS 32(SI)(AX*1), Y1
	VMOVUPS 64(SI)(AX*1), Y2
	VMOVUPS 96(SI)(AX*1), Y3
	VMOVUPS (DX)(AX*1), Y4
	VMOVUPS 32(DX)(AX*1), Y5
	VMOVUPS 64(DX)(AX*1), Y6
	VMOVUPS 96(DX)(AX*1), Y7
	XORQ    BX, BX

wideRow:
	ROW
	VBROADCASTSS (R10)(BX*4), Y8
	SWAP(0, Y0, Y4)
	SWAP(32, Y1, Y5)
	SWAP(64, Y2, Y6)
	SWAP(96, Y3, Y7)
	INCQ         BX
	CMPQ         BX, R9
	JLT          wideRow
	VMOVUPS      Y4, (DX)(AX*1)
	VMOVUPS      Y5, 32(DX)(AX*1)
	VMOVUPS      Y6, 64(DX)(AX*1)
	VMOVUPS      Y7, 96(DX)(AX*1)
	ADDQ         $128, AX
	JMP          wide

narrow:
	CMPQ    AX, CX
	JGE     done
	VMOVUPS (SI)(AX*1), Y0
	VMOVUPS (DX)(AX*1), Y4
	XORQ    BX, BX

narrowRow:
	ROW
	VBROADCASTSS (R10)(BX*4), Y8
	SWAP(0, Y0, Y4)
	INCQ         BX
	CMPQ         BX, R9
	JLT          narrowRow
	VMOVUPS      Y4, (DX)(AX*1)
	ADDQ         $32, AX
	JMP          narrow

done:
	VZEROUPPER
	RET

// STEP takes step, divided by the root of the entries at squares, from value,
// stores that at vector, and adds the squared step to those entries.
#define STEP(vector, squares, value, step) \
	VMOVUPS     (squares)(AX*4), Y5; \
	VSQRTPS     Y5, Y6;              \
	VDIVPS      Y6, step, Y6;        \
	VSUBPS      Y6, value, value;    \
	VMOVUPS     value, (vector)(AX*4); \
	VFMADD231PS step, step, Y5;      \
	VMOVUPS     Y5, (squares)(AX*4)

// func adagrad(x, y, xSquares, ySquares []float32, scale float32)
TEXT ·adagrad(SB), NOSPLIT, $0-100
	CMPB ·useAVX2(SB), $0
	JNE  2(PC)
	JMP  ·adagradGo(SB)
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	MOVQ         y_base+24(FP), DI
	MOVQ         xSquares_base+48(FP), R8
	MOVQ         ySquares_base+72(FP), R9
	VBROADCASTSS scale+96(FP), Y0
	XORQ         AX, AX

column:
	CMPQ    AX, CX
	JGE     done
	VMOVUPS (SI)(AX*4), Y1
	VMOVUPS (DI)(AX*4), Y2
	VMULPS  Y2, Y0, Y3
	VMULPS  Y1, Y0, Y4
	STEP(SI, R8, Y1, Y3)
	STEP(DI, R9, Y2, Y4)
	ADDQ    $8, AX
	JMP     column

done:
	VZEROUPPER
	RET

// func prefetch(data []float32, stride int, rows []int32)
//
// Every amd64 processor has this instruction, and no address makes it fault.
TEXT ·prefetch(SB), NOSPLIT, $0-56
	MOVQ data_base+0(FP), DI
	MOVQ stride+24(FP), CX
	MOVQ rows_base+32(FP), R8
	MOVQ rows_len+40(FP), R9
	SHLQ $2, CX
	XORQ BX, BX

row:
	CMPQ BX, R9
	JGE  done
	XORQ AX, AX
	ROW

line:
	PREFETCHT0 (R12)(AX*1)
	ADDQ       $64, AX
	CMPQ       AX, CX
	JLT        line
	INCQ       BX
	JMP        row

done:
	RET
