package dev.firn.id.autoconfigure.node;

import java.time.Duration;
import java.util.Map;

import dev.firn.id.GeneratorBuilder;
import dev.firn.id.autoconfigure.properties.PropertyText;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationStyle;

/**
 * Where this node's number comes from. Test slices do not bind these.
 *
 * @param source Where the node number comes from: auto, jdbc, r2dbc, mongodb, redis,
 * zookeeper, kubernetes, file, static, ordinal, address, or a plug-in's name.
 * @param number Fixed node number. With a shared ledger it is pinned there, and a second
 * live holder is refused.
 * @param directory Directory for the ledger of the file, static, ordinal and address
 * sources.
 * @param network Network in CIDR notation. With the address source, this host's offset in
 * it is the node number.
 * @param zone Name of this node's zone.
 * @param zones Range of node numbers for each zone, such as 0-340.
 * @param runway How long the node keeps issuing with the ledger gone, and how long a
 * crash keeps its number taken: auto, unlimited or a duration.
 */
@ConfigurationProperties("firn.node")
public record NodeProperties(@DefaultValue("auto") String source, @Nullable Integer number, @Nullable String directory,
		@Nullable String network, @Nullable String zone, @Nullable Map<String, String> zones,
		@DefaultValue("auto") String runway) {

	void applyRunway(GeneratorBuilder builder) {
		if (this.runway.equalsIgnoreCase("unlimited")) {
			builder.unlimitedRunway();
		}
		else if (!this.runway.equalsIgnoreCase("auto")) {
			builder.runway(runwayDuration());
		}
	}

	private Duration runwayDuration() {
		try {
			return DurationStyle.detectAndParse(PropertyText.duration(this.runway));
		}
		catch (IllegalArgumentException ex) {
			throw PropertyText.refusal("firn.node.runway", this.runway, "is not a runway.",
					"Use auto, unlimited, or a duration such as 30s, 15m or 2h.");
		}
	}

}
