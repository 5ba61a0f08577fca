package dev.firn.sample;

import dev.firn.id.entity.SnowflakeId;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "customers")
class Customer {

	@Id
	@SnowflakeId
	private @Nullable CustomerId id;

	@Column(nullable = false, length = Line.MAX_LENGTH)
	private String name = "";

	protected Customer() {
	}

	Customer(String name) {
		this.name = name;
	}

	public @Nullable CustomerId getId() {
		return this.id;
	}

	public String getName() {
		return this.name;
	}

}
