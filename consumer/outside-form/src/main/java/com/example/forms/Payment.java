package com.example.forms;

import dev.firn.id.entity.SnowflakeId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Payment {

	@Id
	@SnowflakeId
	public PaymentId id;

	public OrderId invoice;

}
