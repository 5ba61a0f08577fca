package dev.firn.id.autoconfigure.properties;

import java.time.Instant;
import java.util.Objects;

import dev.firn.id.IdLayout;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The epoch and the bit split. A key that is not set takes the preset's value.
 *
 * @param preset Well-known layout to start from. The other layout keys override it.
 * @param epoch Time zero of the ids: an instant, a date (UTC) or epoch milliseconds. It
 * cannot change once ids are stored.
 * @param timeBits Bits for the milliseconds since the epoch.
 * @param nodeBits Bits for the node number.
 * @param counterBits Bits for the counter within a millisecond.
 */
@ConfigurationProperties("firn.layout")
public record LayoutProperties(@Nullable Preset preset, @Nullable String epoch, @Nullable Integer timeBits,
		@Nullable Integer nodeBits, @Nullable Integer counterBits) {

	public IdLayout toLayout() {
		return toLayout(IdLayout.DEFAULT);
	}

	/** Takes from {@code inherited} what neither a key nor the preset says. */
	public IdLayout toLayout(IdLayout inherited) {
		IdLayout base = (this.preset == null) ? inherited : switch (this.preset) {
			case TWITTER -> IdLayout.TWITTER;
			case DISCORD -> IdLayout.DISCORD;
			case INSTAGRAM -> IdLayout.INSTAGRAM;
			case TSID -> IdLayout.TSID;
			case JAVASCRIPT -> IdLayout.JAVASCRIPT;
		};
		// This preset is a split alone.
		Instant baseEpoch = ((this.preset == Preset.JAVASCRIPT) ? inherited : base).epoch();
		IdLayout layout = IdLayout.of((this.epoch != null) ? Epochs.parse(this.epoch) : baseEpoch,
				Objects.requireNonNullElse(this.timeBits, base.timeBits()),
				Objects.requireNonNullElse(this.nodeBits, base.nodeBits()),
				Objects.requireNonNullElse(this.counterBits, base.counterBits()));
		// The preset itself, which tells a backfill that another system made ids too.
		return layout.equals(base) ? base : layout;
	}

	enum Preset {

		TWITTER, DISCORD, INSTAGRAM, JAVASCRIPT, TSID

	}

}
