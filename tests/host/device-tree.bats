#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The binding, and each overlay on its board's tree from Debian's kernel package.

bats_require_minimum_version 1.5.0
load ../lib/board

binding=$TOP/dts/socstat,clocks.yaml

# Debian 13 has no dt-schema, so every host runs Debian 12's, with its Python libraries.
use_dt_schema() {
	local dir=$CACHE/dt-schema

	cached "$dir" debian_unpack bookworm "$HOST_ARCH" dt-schema \
		python3-{attr,jsonschema,pyrsistent,rfc3987,ruamel.yaml}
	export PATH=$dir/usr/bin:$PATH PYTHONPATH=$dir/usr/lib/python3/dist-packages
	# Debian 13's Python warns about that code, when it first compiles it.
	export PYTHONWARNINGS=ignore::SyntaxWarning
}

setup_file() {
	use_dt_schema
	kernel_select 6.12
	kernel_prepare
	TREES=$(echo "$KERNEL_DIR"/usr/lib/linux-image-*)
	KERNEL_SRC=$(echo "$KERNEL_DIR"/usr/src/*-common)
	export TREES KERNEL_DIR KERNEL_SRC
}

# Sets $output to what dt-schema has against a tree, which its status doesn't tell.
validate() { run -0 dt-validate -s "$TOP/dts" -l socstat "$1"; }

# The phandle and the number of our clock with this label.
ours() {
	local names clocks i

	read -ra names < <(fdtget "$tree" /socstat clock-names)
	read -ra clocks < <(fdtget "$tree" /socstat clocks)
	((${#clocks[@]} == 2 * ${#names[@]}))
	for i in "${!names[@]}"; do
		[[ ${names[i]} != "$1" ]] || echo "${clocks[@]:2*i:2}"
	done
}

# applies OVERLAY BOARD [LABEL NODE]...: each is the first clock of the board's own node.
applies() {
	tree=$BATS_TEST_TMPDIR/board.dtb
	"$TOP/dts/apply" "$TOP/dts/$1.dtso" "$TREES/$2.dtb" "$tree"
	validate "$tree"
	[[ $output != *'.dtb: socstat:'* ]]
	shift 2
	while (($#)); do
		[[ $(ours "$1") && $(ours "$1") == $(fdtget "$tree" "$2" clocks | cut -d' ' -f1,2) ]]
		shift 2
	done
}

@test "the binding passes dt-schema, and refuses a node without names" {
	run -0 dt-doc-validate -u "$TOP/dts" "$binding"
	[[ -z $output ]]

	dtc -q -o "$BATS_TEST_TMPDIR/bad.dtb" <<-'EOF'
		/dts-v1/;
		/ {
			osc: osc { #clock-cells = <0>; };
			socstat { compatible = "socstat,clocks"; clocks = <&osc>; };
		};
	EOF
	validate "$BATS_TEST_TMPDIR/bad.dtb"
	[[ $output == *".dtb: socstat: 'clock-names' is a required property"* ]]
}

@test "the RK3399 overlay names the clocks of a ROCKPro64's own CPUs, GPU and memory" {
	applies rk3399 rockchip/rk3399-rockpro64 cpu-little /cpus/cpu@0 cpu-big /cpus/cpu@100 \
		gpu /gpu@ff9a0000 memory /memory-controller
}

@test "the RK3588 overlay names those of a ROCK 5B" {
	applies rk3588 rockchip/rk3588-rock-5b cpu-little /cpus/cpu@0 cpu-big0 /cpus/cpu@400 \
		cpu-big1 /cpus/cpu@600 gpu /gpu@fb000000
}

@test "the G12B overlay names those of an ODROID-N2" {
	applies meson-g12b amlogic/meson-g12b-odroid-n2 cpu-little /cpus/cpu@0 \
		cpu-big /cpus/cpu@100 gpu /soc/gpu@ffe40000
}

# vendor_header PATH, from standard input: Debian's headers, with one of a vendor's.
vendor_header() {
	local kernel=$BATS_TEST_TMPDIR/kernel

	if [[ $KERNEL_SRC != "$kernel" ]]; then
		mkdir -p "$kernel/include"
		cp -r "$KERNEL_SRC/include/dt-bindings" "$kernel/include"
		KERNEL_SRC=$kernel
	fi
	mkdir -p "$kernel/${1%/*}"
	cat >"$kernel/$1"
}

@test "on Rockchip's kernel the RK3588 overlay names no clock that its drivers bypass" {
	local clock=include/dt-bindings/clock

	vendor_header include/dt-bindings/soc/rockchip-system-status.h </dev/null
	mv "$KERNEL_SRC/$clock/"{rockchip\,,}rk3588-cru.h
	applies rk3588 rockchip/rk3588-rock-5b cpu-little /cpus/cpu@0
	[[ $(fdtget "$tree" /socstat clock-names) != *@(gpu|memory)* ]]
	# The firmware's clock 6, which Rockchip's NPU driver scales.
	[[ $(ours npu) == "$(fdtget "$tree" /firmware/scmi/protocol@14 phandle) 6" ]]
}

@test "on Amlogic's kernel the G12B overlay takes Amlogic's numbers, for Amlogic's tree only" {
	local n2=$TREES/amlogic/meson-g12b-odroid-n2.dtb

	printf '#define CLKID_%s\n' 'CPU_CLK 1' 'CPUB_CLK 2' 'MALI 3' 'VDEC_MUX 4' 'HEVC_MUX 5' 'VPU 6' \
		>"$BATS_TEST_TMPDIR/header"
	vendor_header common_drivers/include/dt-bindings/clock/amlogic,g12a-clkc.h <"$BATS_TEST_TMPDIR/header"
	cd "$BATS_TEST_TMPDIR"
	dtc -q -@ -o vendor.dtb <<-'EOF'
		/dts-v1/;
		/ { soc {
			hiubus@ff63c000 { system-controller@0 { clkc: clock-controller { #clock-cells = <1>; }; }; };
			vdec { clocks = <&clkc 4>; };
			hevc { clocks = <&clkc 5>; };
		}; };
	EOF
	TREES=. applies meson-g12b vendor video-decoder /soc/vdec hevc-decoder /soc/hevc

	run -1 "$TOP/dts/apply" "$TOP/dts/meson-g12b.dtso" "$n2" out.dtb
	[[ $output == *'no clock controller at /soc/hiubus'* ]]
	KERNEL_SRC=$(echo "$KERNEL_DIR"/usr/src/*-common)
	run -1 "$TOP/dts/apply" "$TOP/dts/meson-g12b.dtso" vendor.dtb out.dtb
	[[ $output == *'no clock controller at /soc/bus'* ]]
}

@test "another SoC's tree is refused" {
	run -1 "$TOP/dts/apply" "$TOP/dts/rk3399.dtso" "$TREES/amlogic/meson-g12b-odroid-n2.dtb" \
		"$BATS_TEST_TMPDIR/out.dtb"
	[[ $output == *'no clock controller at /clock-controller@ff760000'* ]]
	[[ ! -e $BATS_TEST_TMPDIR/out.dtb ]]
}
