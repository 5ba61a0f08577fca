package dev.firn.id.autoconfigure.actuator;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The {@code firn} health component at one moment, in terms that both Boot lines can
 * show.
 */
public final class HealthReport {

	private final Map<String, Object> details = new LinkedHashMap<>();

	private final Set<String> warnings = new LinkedHashSet<>();

	private boolean up = true;

	void detail(String key, Object value) {
		this.details.put(key, value);
	}

	public void warn(String warning) {
		this.warnings.add(warning);
	}

	void down() {
		this.up = false;
	}

	public String status() {
		return this.up ? "UP" : "DOWN";
	}

	public Map<String, Object> details() {
		Map<String, Object> all = new LinkedHashMap<>(this.details);
		all.put("warnings", List.copyOf(this.warnings));
		return all;
	}

}
