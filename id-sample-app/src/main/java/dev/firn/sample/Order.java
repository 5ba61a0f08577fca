package dev.firn.sample;

import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "orders")
class Order {

	@Id
	@SnowflakeId
	private @Nullable Long id;

	/**
	 * A short number to quote on the phone. A restart leaves a gap, and never a repeat.
	 */
	@BlockId(value = "orders", nonKey = true)
	@Column(name = "order_number")
	private @Nullable Long number;

	@Column(nullable = false, length = Line.MAX_LENGTH)
	private String item = "";

	/** An id can be guessed from its neighbours, so a link carries this instead. */
	@Column(nullable = false, unique = true, length = 32)
	private String token = "";

	protected Order() {
	}

	Order(String item, String token) {
		this.item = item;
		this.token = token;
	}

	public @Nullable Long getId() {
		return this.id;
	}

	public @Nullable Long getNumber() {
		return this.number;
	}

	public String getItem() {
		return this.item;
	}

	String token() {
		return this.token;
	}

}
