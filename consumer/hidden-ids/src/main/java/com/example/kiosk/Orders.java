package com.example.kiosk;

import org.springframework.data.domain.Limit;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;
import org.springframework.data.jpa.repository.JpaRepository;

interface Orders extends JpaRepository<Order, OrderId> {

	Window<Order> findByOrderById(ScrollPosition position, Limit limit);

}
