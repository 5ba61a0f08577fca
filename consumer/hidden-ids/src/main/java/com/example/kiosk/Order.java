package com.example.kiosk;

import dev.firn.id.entity.SnowflakeId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

@Entity
@Table(name = "orders")
class Order {

	@Id
	@SnowflakeId
	OrderId id;

	@JdbcTypeCode(SqlTypes.JSON)
	Details details;

	Receipt receipt() {
		return new Receipt(this.id, this.details.replaces());
	}

}
