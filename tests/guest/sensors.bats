#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Meters and sensors with the files that real drivers give them. Each test writes those files
# into folders that cover the kernel's.

load ../lib/clocks

setup_file() {
	board_start --icount
	guest 'modprobe socstat'
}
teardown_file() { board_stop; }

with_sensors() {
	on_board <<-EOF
		hwmon=/sys/class/hwmon supply=/sys/class/power_supply thermal=/sys/class/thermal
		mount -t tmpfs none /sys/class
		mount -t tmpfs none /sys/bus
		trap 'stop_serving; umount /sys/class /sys/bus' EXIT
		# device FOLDER FILE=TEXT...
		device() { mkdir -p "\$1"; folder=\$1; shift; for file; do echo "\${file#*=}" >"\$folder/\${file%%=*}"; done; }
		meters() { socstat --meter - 2>&1 | sed 's/.*this board has //'; }
		# figures NAME, of the run that was last saved: each subject and its value.
		figures() { socstat show --source /tmp/run --format tsv | awk -F '\t' -v name="\$1" '\$2 == name { printf "%s %.3g\n", \$1, \$4 }' | xargs; }
		measure() { socstat stat --output /dev/null --save /tmp/run "\$@" 2>/tmp/notes; }
		watts() { measure "\$@" -- sleep 1; figures power; }
		$(cat)
	EOF
}

@test "a USB-C contract and a charger are no meters, but a supply that measures its input is" {
	with_sensors <<-'EOF'
		for name in tcpm-source-psy-4-0022 ucsi-source-psy-USBC000:001 rt1719-source-psy-0-0043 bq25890-charger-0 port; do
			device $supply/$name type=USB voltage_now=15000000 current_now=3000000
		done
		mkdir -p $supply/port/device/typec
		device $hwmon/hwmon0 name=tcpm_source_psy_4_0022 in0_input=15000 in1_input=15000 curr1_input=3000
		device $supply/axp20x-usb type=USB voltage_now=5000000 current_now=400000 current_max=900000
		device $supply/vendor-pd type=USB_PD voltage_now=9000000 current_now=2000000 current_max=2000000
		expect "$(meters)" 'axp20x-usb vendor-pd'
		expect "$(watts --meter axp20x-usb --meter vendor-pd)" 'meter/axp20x-usb 2'
		grep 'meter vendor-pd .* its limit' /tmp/notes
	EOF
}

@test "a voltage is multiplied by a current only if the chip makes them one rail" {
	with_sensors <<-'EOF'
		device $hwmon/hwmon0 name=ina3221 in1_label=VDD_IN in1_input=19000 curr1_input=500 in2_input=5000 curr2_input=200 \
			in4_input=2500 in5_input=1000 in7_input=3500 curr4_input=700
		device $hwmon/hwmon1 name=ltc4222 in1_input=12000 in2_input=700 in3_input=3300 in4_input=900 curr1_input=250 curr2_input=2000
		device $hwmon/hwmon2 name=max5970 in0_input=12000 in1_input=5000 curr1_input=1000 curr2_input=100
		device $hwmon/hwmon3 name=iio_hwmon in1_input=1800 curr1_input=300
		expect "$(meters)" 'VDD_IN ina3221:2 ltc4222 ltc4222:2 max5970 max5970:2'
		expect "$(watts --meter ina3221 --meter ltc4222 --meter max5970)" \
			'meter/VDD_IN 9.5 meter/ina3221:2 1 meter/ltc4222 3 meter/ltc4222:2 6.6 meter/max5970 12 meter/max5970:2 0.5'
	EOF
}

@test "or if their labels do" {
	with_sensors <<-'EOF'
		device $hwmon/hwmon0 name=pmbus in1_label=vin in1_input=12000 in2_label=vout1 in2_input=900 in3_label=vout2 in3_input=1200 \
			curr1_label=iout1 curr1_input=5000 curr2_label=iout2 curr2_input=1000 power1_label=pout2 power1_input=1250000
		device $hwmon/hwmon1 name=tps23861 in0_label=Port1 in0_input=48000 in1_label=Port2 in1_input=0 curr1_label=Port1 curr1_input=100
		device $hwmon/hwmon2 name=ec in0_label='SoC Voltage' in0_input=800 in1_label='DDR Voltage' in1_input=1100 \
			curr1_label='SoC Current' curr1_input=2000 curr2_label='Fan Current' curr2_input=90
		expect "$(watts --meter pmbus --meter tps23861 --meter ec)" 'meter/Port1 4.8 meter/SoC%20Voltage 1.6 meter/pout2 1.25 meter/vout1 4.5'
	EOF
}

@test "no channel is lost to its number, to its label or to a counter of another rail" {
	with_sensors <<-'EOF'
		for i in $(seq 40) 300; do device $hwmon/hwmon0 name=cores energy${i}_label="core $i" energy${i}_input=5000000; done
		expect $(socstat metrics | grep -c '^socstat_meter_energy_joules_total.* 5$') 41
		rm -r $hwmon/hwmon0
		device /sys/bus/1-0040/hwmon/hwmon1 name=ina3221 in1_label=5V in1_input=5000 curr1_input=100 in3_label=5V in3_input=5000 curr3_input=600
		device /sys/bus/scmi/hwmon/hwmon2 name=scmi energy1_label=big energy1_input=0 power1_label=gpu power1_input=700000
		device /sys/bus/scmi/hwmon/hwmon3 name=scmi power1_label=gpu power1_input=200000
		ln -s /sys/bus/*/hwmon/hwmon* $hwmon
		expect "$(watts --meter 5V --meter gpu)" \
			'meter/5V@1-0040:1 0.5 meter/5V@1-0040:3 3 meter/big 0 meter/gpu@scmi:1@hwmon2 0.7 meter/gpu@scmi:1@hwmon3 0.2'
	EOF
}

@test "ACPI's meter is found on its parent, and a vendor's iio rails have their names" {
	with_sensors <<-'EOF'
		device $hwmon/hwmon0/device name=power_meter power1_average=35000000 'power1_oem_info=Socket 0'
		device /sys/bus/iio/devices/iio:device0 name=ina3221x rail_name_0=VDD_IN in_power0_input=2500 rail_name_1=VDD_GPU in_power1_input=80
		expect "$(watts --meter 'Socket 0' --meter VDD_GPU)" 'meter/VDD_GPU 0.08 meter/power_meter 35'
		# All ones, in milliwatts, is ACPI's word for unknown.
		device $hwmon/hwmon0/device power1_average=4294967295000
		expect "$(watts --meter power_meter)" ''
	EOF
}

@test "a named meter that gives no value is said to, once, with the cause" {
	with_sensors <<-'EOF'
		device $supply/broken type=Battery status=Discharging voltage_now=7400000
		mkdir $supply/broken/current_now
		device $supply/charging type=Battery status=Charging power_now=9000000
		device $supply/milliamps type=Battery status=Discharging voltage_now=11000000 current_now=-3500
		device $supply/millivolts type=Battery status=Discharging voltage_now=3800 current_now=500000
		device $supply/slight type=Battery status=Discharging voltage_now=4000000 current_now=-15000
		expect "$(watts --meter broken --meter charging --meter milliamps --meter millivolts --meter slight)" 'meter/slight 0.06'
		expect $(grep -c 'the meter' /tmp/notes) 4
		grep 'meter broken .* gave no number' /tmp/notes
		grep 'meter charging .* not discharging' /tmp/notes
		expect $(grep -c 'meter milli.* wrong unit' /tmp/notes) 2
		measure --meter slight -- sh -c "sleep 1; echo Charging >$supply/slight/status; sleep 5; echo Discharging >$supply/slight/status"
		grep 'meter slight .* not discharging' /tmp/notes
	EOF
}

@test "serve and record follow a counter that goes round between their reads" {
	with_sensors <<-'EOF'
		counter=$hwmon/hwmon0/energy1_input total=4000000000
		device $hwmon/hwmon0 name=rail energy1_input=$total
		# draw JOULES TIMES: that much in each 10 s, on a counter of 32 bits.
		draw() { for _ in $(seq $2); do sleep 10; echo $(((total += $1 * 1000000) % 4294967296)) >/sys/class/next; mv /sys/class/next $counter; done; }
		serve
		socstat record --output /tmp/recording --interval 1h &
		sleep 1
		draw 200 24
		kill $! && wait $!
		near "$(wget -qO- 127.0.0.1:9998/metrics | awk '/^socstat_meter_energy/ { print $2 }')" 4800 0
		socstat snapshot --source /tmp/recording >/tmp/run
		expect "$(figures energy)" 'meter/rail 4.8e+03'
	EOF
}

@test "a counter that nobody named keeps no device awake, and hangs no server" {
	with_sensors <<-'EOF'
		device $hwmon/hwmon0 name=i915 energy1_input=7000000
		device $hwmon/hwmon0/device/power runtime_status=suspended autosuspend_delay_ms=10000
		expect $(socstat metrics | grep -c ^socstat_meter_energy) 0
		expect $(socstat metrics --meter i915 | grep -c ^socstat_meter_energy) 1
		device $hwmon/hwmon0/device/power runtime_status=active
		device $hwmon/hwmon1 name=stuck
		mkfifo $hwmon/hwmon1/energy1_input
		device $hwmon/hwmon2 name=rail energy1_input=0
		serve
		# Only a poll would see these values.
		for file in $hwmon/hwmon[02]/energy1_input; do echo 9000000 >$file; done
		sleep 12
		for file in $hwmon/hwmon[02]/energy1_input; do echo error >$file; done
		expect "$(wget -qO- 127.0.0.1:9998/metrics | awk '/^socstat_meter_energy/ { print $2 }' | xargs)" '0 9'
	EOF
}

@test "a zone that is off, or is no thermometer, has no temperature" {
	with_sensors <<-'EOF'
		n=0
		for zone in cpu=47500 outdoors=-40000 gpu=-256000 cv=-127000 modem=-273000 npu=255000 pm8150b-vbat-lvl0=3986 pm8550-bcl-lvl1=0; do
			device $thermal/thermal_zone$((n += 1)) type=${zone%=*} temp=${zone#*=}
		done
		expect "$(socstat metrics | sed -n 's/^socstat_thermal_temp.*zone="\(.*\)"}/\1/p' | xargs)" 'cpu 47.500000000 outdoors -40'
		socstat check 'thermal/gpu temperature < 80C' >/tmp/out && exit 1
		grep 'has no value' /tmp/out
		socstat check 'thermal/* temperature < 80C'
	EOF
}

@test "a wake-up source keeps its time when a namesake is born" {
	with_sensors <<-'EOF'
		device /sys/class/wakeup/wakeup3 name=eventpoll total_time_ms=700 event_count=1
		measure -- sh -c 'cd /sys/class/wakeup; cp -r wakeup3 wakeup4; echo 0 >wakeup4/total_time_ms; sleep 100; echo 60700 >wakeup3/total_time_ms'
		near "$(figures 'keeps awake' | cut -d' ' -f2)" 0.6 0.01
		socstat why --source /tmp/run | grep 'source eventpoll@wakeup3'
	EOF
}
