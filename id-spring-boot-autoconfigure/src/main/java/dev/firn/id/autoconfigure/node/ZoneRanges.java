package dev.firn.id.autoconfigure.node;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.firn.id.IdLayout;
import dev.firn.id.StartRefusedException;
import dev.firn.id.Zone;
import dev.firn.id.autoconfigure.properties.PropertyText;

/** Reads {@code firn.node.zones}. */
public final class ZoneRanges {

	private static final Pattern RANGE = Pattern.compile("(\\d{1,10})(?: *(?:-|\u2013|\\.\\.) *(\\d{1,10}))?");

	private ZoneRanges() {
	}

	/** Reads ranges by zone name, and refuses those that overlap or exceed the layout. */
	public static List<Zone> parse(Map<String, String> ranges, IdLayout layout) {
		List<Zone> zones = ranges.entrySet()
			.stream()
			.map((entry) -> parse(entry.getKey(), entry.getValue(), layout))
			.sorted(Comparator.comparingInt(Zone::first))
			.toList();
		Zone previous = null;
		for (Zone zone : zones) {
			Zone namesake = named(zones, zone.name()).orElseThrow();
			if (!namesake.equals(zone)) {
				throw refusal(zone.name(), range(zone), "is a second range for zone " + namesake.name() + ".",
						"Give each zone one range, and a name that differs in a letter or digit.");
			}
			if (previous != null && previous.contains(zone.first())) {
				throw refusal(zone.name(), range(zone),
						"overlaps " + range(previous) + " of firn.node.zones." + previous.name() + ".",
						"Give each zone its own numbers within 0-" + (layout.nodes() - 1)
								+ "; both ends of a range count.");
			}
			previous = zone;
		}
		return zones;
	}

	private static Zone parse(String name, String range, IdLayout layout) {
		String remedy = "Give the zone's lowest and highest number, within 0-" + (layout.nodes() - 1) + ".";
		Matcher ends = RANGE.matcher(range);
		if (!ends.matches()) {
			throw refusal(name, range, "is not a range of node numbers.", remedy);
		}
		long first = Long.parseLong(ends.group(1));
		long last = (ends.group(2) != null) ? Long.parseLong(ends.group(2)) : first;
		if (first > last) {
			throw refusal(name, range, "ends before it starts.", remedy);
		}
		if (last >= layout.nodes()) {
			throw refusal(name, range, "does not fit " + layout.nodeBits() + " node bits.", remedy);
		}
		return new Zone(name, (int) first, (int) last);
	}

	private static StartRefusedException refusal(String name, String range, String problem, String remedy) {
		return PropertyText.refusal("firn.node.zones." + name, range, problem, remedy);
	}

	static String range(Zone zone) {
		return zone.first() + "-" + zone.last();
	}

	/** Ignores case and punctuation, which the name of an environment variable loses. */
	static Optional<Zone> named(List<Zone> zones, String name) {
		return zones.stream()
			.filter((zone) -> PropertyText.uniform(zone.name()).equals(PropertyText.uniform(name)))
			.findFirst();
	}

}
