package dev.firn.sample;

import dev.firn.id.entity.DocumentNumber;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.series.Series;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.UniqueConstraint;
import org.jspecify.annotations.Nullable;

/** Each shop's invoices run from 1 each year, with no gap. */
@Entity
@Table(name = "invoices", uniqueConstraints = @UniqueConstraint(columnNames = { "shop", "number" }))
class Invoice {

	@Id
	@SnowflakeId
	private @Nullable Long id;

	@DocumentNumber(value = "invoices", scope = "shop")
	@Column(nullable = false, length = 32)
	private @Nullable String number;

	@Column(nullable = false, length = Series.MAX_SCOPE_LENGTH)
	private String shop = "";

	protected Invoice() {
	}

	Invoice(String shop) {
		this.shop = shop;
	}

	public @Nullable Long getId() {
		return this.id;
	}

	public @Nullable String getNumber() {
		return this.number;
	}

	public String getShop() {
		return this.shop;
	}

}
